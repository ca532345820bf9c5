import { ContactLine } from "@ui/account/ContactLine";
import { Button, LinkButton } from "@ui/basics/Button";
import { EmptyState, Spinner } from "@ui/basics/Feedback";
import { useState } from "react";
import { useNavigate } from "react-router";
import { useOnArrival } from "../hooks/useOnArrival";
import { useAnnouncement, useTitle } from "../hooks/usePage";
import { useSingleAction } from "../hooks/useSingleAction";
import { failureOf } from "../net/http";
import { useSite } from "../shell/useSite";
import { toasted } from "../store/messages";
import { hasAccount } from "../store/session";
import { useAppDispatch, useMe } from "../store/store";
import { localPath, signInPath } from "./returning";
import { beginSignOn, finishSignOn, keptPurpose, type Purpose } from "./signOn";

type Progress = { stage: "finishing" } | { stage: "not begun" } | { stage: "refused"; message: string };

const NOT_BEGUN = "No sign-in is under way in this tab. It may have ended already, or have begun somewhere else.";

/** Where the provider sends the browser back. */
export default function SignOnPage() {
  useTitle("Sign in");
  const navigate = useNavigate();
  const dispatch = useAppDispatch();
  const me = useMe();
  const [purpose] = useState(keptPurpose);
  const [progress, setProgress] = useState<Progress>({ stage: "finishing" });

  useOnArrival(async () => {
    const query = new URLSearchParams(location.search);
    navigate("/sign-on", { replace: true });
    try {
      const credentials = await finishSignOn(query);
      if (!credentials) return setProgress({ stage: "not begun" });
      const text = purpose.linking ? "Your account is linked." : `You are signed in as ${credentials.player.name}.`;
      dispatch(toasted({ tone: "info", text }));
      // Someone who has gone to another page meanwhile is left there.
      if (location.pathname === "/sign-on") navigate(localPath(purpose.next) ?? "/", { replace: true });
    } catch (cause) {
      setProgress({ stage: "refused", message: failureOf(cause).message });
    }
  });

  if (progress.stage === "finishing") return <Spinner>Signing you in…</Spinner>;
  if (progress.stage === "refused") return <Failure purpose={purpose} message={progress.message} />;
  if (!hasAccount(me)) return <Failure purpose={purpose} message={NOT_BEGUN} />;
  const onward = (
    <LinkButton variant="primary" href="/">
      Go to the games
    </LinkButton>
  );
  return (
    <EmptyState page title="You are signed in" action={onward}>
      This browser is signed in as <bdi>{me.name}</bdi>.
    </EmptyState>
  );
}

function Failure({ purpose, message }: { purpose: Purpose; message: string }) {
  useAnnouncement(message);
  const site = useSite();
  const { run, busy } = useSingleAction();
  // Linking takes the password again, which only the account page asks for.
  const ways = purpose.linking ? (
    <LinkButton variant="primary" href="/account">
      Back to your account
    </LinkButton>
  ) : (
    <>
      {site?.sign_on && (
        <Button variant="primary" busy={busy} onClick={() => run(() => beginSignOn(purpose))}>
          Try again
        </Button>
      )}
      <LinkButton href={purpose.invite ? `/invite/${encodeURIComponent(purpose.invite)}` : signInPath(purpose.next)}>
        Other ways in
      </LinkButton>
    </>
  );
  return (
    <EmptyState page title={purpose.linking ? "Your account was not linked" : "Signing in did not work"} action={ways}>
      <span className="verbatim">{message}</span>
      <ContactLine contact={site?.contact} />
    </EmptyState>
  );
}
