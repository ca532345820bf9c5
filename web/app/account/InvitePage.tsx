import { LinkButton } from "@ui/basics/Button";
import { EmptyState } from "@ui/basics/Feedback";
import { Link } from "@ui/basics/Link";
import { PageHeading } from "@ui/basics/PageHeading";
import type { Me, SiteInfo } from "@wire";
import { useState } from "react";
import { Navigate, useParams } from "react-router";
import { useTitle } from "../hooks/usePage";
import { Loaded } from "../shell/Loaded";
import { USUAL_SITE_NAME } from "../shell/tab";
import { reads } from "../store/reads";
import { hasAccount } from "../store/session";
import { useMe } from "../store/store";
import { DeadLink, isDead } from "./DeadLink";
import { SignUpCard } from "./forms";
import { accountReads } from "./reads";
import { SignOnCard } from "./SignOnCard";
import { SignOutButton } from "./SignOutButton";

const UNUSABLE = "This invitation cannot be used";

export default function InvitePage() {
  useTitle("Invitation");
  const { key = "" } = useParams();
  const me = useMe();
  const [wasOutside, setWasOutside] = useState(false);
  if (!hasAccount(me) && !wasOutside) setWasOutside(true);

  if (!hasAccount(me)) return <Invitation key={key} invite={key} guest={me} />;
  if (wasOutside) return <Navigate replace to="/" />;
  const ways = (
    <>
      <LinkButton variant="primary" href="/">
        Go to the games
      </LinkButton>
      <SignOutButton />
    </>
  );
  return (
    <EmptyState page title="You have an account already" action={ways}>
      You are signed in as <bdi>{me.name}</bdi>. If this invitation is for someone else, sign out and they can use it.
    </EmptyState>
  );
}

interface InvitationProps {
  invite: string;
  guest: Me | null;
}

function Invitation({ invite, guest }: InvitationProps) {
  const check = accountReads.useInviteIsGoodQuery(invite);
  const server = reads.useServerQuery();
  if (isDead(check.error)) return <DeadLink title={UNUSABLE}>{check.error?.message}</DeadLink>;
  return (
    <Loaded page what="invitation" read={check}>
      {() => (
        <Loaded page what="invitation" read={server}>
          {({ site }) => <Welcome site={site} invite={invite} guest={guest} />}
        </Loaded>
      )}
    </Loaded>
  );
}

function Welcome({ site, invite, guest }: InvitationProps & { site: SiteInfo }) {
  const provider = site.sign_on?.sign_up === "closed" ? null : site.sign_on;
  const takesPasswords = site.sign_up !== "closed";
  if (!provider && !takesPasswords) return <DeadLink title={UNUSABLE}>This site is not taking new accounts.</DeadLink>;
  return (
    <div className="narrow stack">
      <PageHeading title="You are invited">
        Make your account on <bdi>{site.name || USUAL_SITE_NAME}</bdi>.
        {guest && " The games that you have played come along."}
      </PageHeading>
      {provider && <SignOnCard provider={provider} purpose={{ next: "/", invite }} />}
      {takesPasswords && <SignUpCard guest={guest} invite={invite} />}
      <p className="muted">
        Have an account already? <Link href="/account">Go to sign-in</Link>.
      </p>
    </div>
  );
}
