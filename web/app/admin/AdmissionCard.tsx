import { Item, Items } from "@ui/admin/Items";
import { Card } from "@ui/basics/Card";
import type { SignUpMode, SiteInfo } from "@wire";

const WHO_SIGNS_UP: Record<SignUpMode, string> = {
  open: "Anyone can make an account",
  invited: "Only people with an invitation can make an account",
  closed: "Nobody can make an account",
  unknown: "A rule that this page does not know says who can make an account",
};

/** Who may come in. Only the server's flags change it. */
export function AdmissionCard({ site: { sign_up, no_guests, sign_on } }: { site: SiteInfo }) {
  const row = (title: string, fact: string, flag: string) => (
    <Item title={<strong>{title}</strong>} facts={[fact]} actions={<code>{flag}</code>} />
  );
  const guests = no_guests ? "Only accounts and their bots can play." : "Anyone can play without an account.";
  const signOn = sign_on ? `Through ${sign_on.name}. ${WHO_SIGNS_UP[sign_on.sign_up]} that way.` : "Not set up.";
  return (
    <Card title="Who may come in">
      <p className="muted">
        Whoever runs the server sets these, by starting <code>parlor serve</code> with the flags shown.
      </p>
      <Items label="Who may come in">
        {row("Sign-up", `${WHO_SIGNS_UP[sign_up]} with a password.`, "--sign-up open|invited|closed")}
        {row("Guests", guests, "--no-guests")}
        {row("Single sign-on", signOn, "--oidc-issuer URL")}
      </Items>
    </Card>
  );
}
