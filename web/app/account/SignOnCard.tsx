import { Card } from "@ui/basics/Card";
import { Form } from "@ui/basics/Form";
import type { SignOnProvider } from "@wire";
import { beginSignOn, type Purpose } from "./signOn";

function whoMayEnter({ name, sign_up }: SignOnProvider, { invite }: Purpose): string {
  if (sign_up === "open" || (sign_up === "invited" && invite))
    return `${name} says who you are, so you need no password here. The first time makes your account.`;
  const newcomers = sign_up === "invited" ? "A new one takes an invitation link." : "No new ones are being made.";
  return `For accounts that were made with ${name}, or are linked to it. ${newcomers}`;
}

export function SignOnCard({ provider, purpose }: { provider: SignOnProvider; purpose: Purpose }) {
  return (
    <Card title="Single sign-on">
      <Form action={`Continue with ${provider.name}`} onSubmit={() => beginSignOn(purpose)}>
        <p className="muted">{whoMayEnter(provider, purpose)}</p>
        {provider.sign_up === "open" && (
          <p className="muted small">
            If you have a password here already, sign in with that and link the two. Otherwise you get a second account.
          </p>
        )}
      </Form>
    </Card>
  );
}
