import { Button } from "@ui/basics/Button";
import { useAction } from "../hooks/useAction";
import { accounts } from "../net/commands";
import { forget } from "../store/identity";
import { toasted } from "../store/messages";
import { useAppDispatch, useMe } from "../store/store";

export function SignOutButton() {
  const dispatch = useAppDispatch();
  const me = useMe();
  const { run, busy } = useAction();
  const signOut = async () => {
    // A ban has ended its token already.
    if (me) await accounts.signOut();
    forget();
    dispatch(toasted({ tone: "info", text: "You are signed out." }));
  };
  return (
    <Button busy={busy} onClick={() => run(signOut)}>
      Sign out
    </Button>
  );
}
