import { ContactLine } from "@ui/account/ContactLine";
import { Card } from "@ui/basics/Card";
import { PageHeading } from "@ui/basics/PageHeading";
import type { SiteInfo } from "@wire";
import { storedFormerGuest } from "../storage";
import { useAppSelector } from "../store/store";
import { DataCard } from "./DataCard";
import { NicknameCard, SignInCard, SignUpCard } from "./forms";
import { SignOnCard } from "./SignOnCard";
import { SignOutButton } from "./SignOutButton";
import { whyNoSignUp } from "./whyNoSignUp";

/** The ways into an account that this site offers. A sign-on leads on to `next`. */
export function Entrance({ site, next }: { site: SiteInfo; next: string }) {
  const { me: guest, ban } = useAppSelector((state) => state.session);
  const signOn = site.sign_on && <SignOnCard provider={site.sign_on} purpose={{ next }} />;
  const signIn = <SignInCard guest={guest} site={site} />;

  if (ban) {
    return (
      <div className="narrow stack">
        <PageHeading title="Someone else?" actions={<SignOutButton />}>
          If you share this browser, you can sign in to your own account.
        </PageHeading>
        {signOn}
        {signIn}
      </div>
    );
  }

  const signUp =
    site.sign_up === "open" ? (
      <SignUpCard guest={guest} />
    ) : (
      <Card title="New here?">
        <p className="muted">
          {whyNoSignUp(site)}
          <ContactLine contact={site.contact} />
        </p>
      </Card>
    );
  const asGuest = !site.no_guests && (
    <div className="stack">
      <NicknameCard me={guest} />
      {guest && <DataCard />}
    </div>
  );
  return (
    <>
      {site.no_guests ? (
        <PageHeading title="Sign in to play">
          Playing on this site takes an account. Watching does not.
          {storedFormerGuest.get() && " If you played as a guest in this browser, a new account keeps those games."}
        </PageHeading>
      ) : (
        <PageHeading title="Keep your games">
          An account keeps your games on every device, and gives you and your bots a rating. You can play without one.
        </PageHeading>
      )}
      <div className="columns thirds">
        <div className="stack">
          {signOn}
          {signIn}
        </div>
        {signUp}
        {asGuest}
      </div>
    </>
  );
}
