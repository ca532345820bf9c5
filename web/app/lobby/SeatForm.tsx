import { Button, LinkButton } from "@ui/basics/Button";
import { TextField } from "@ui/basics/Field";
import { type SubmitEvent, useState } from "react";
import { useLocation, useNavigate } from "react-router";
import { signInPath } from "../account/returning";
import { accounts, lobbies } from "../net/commands";
import { failureOf } from "../net/http";
import { useSite } from "../shell/useSite";
import { ensurePlayer } from "../store/identity";
import { hasAccount, identified } from "../store/session";
import { useAppDispatch, useMe } from "../store/store";

/** Joins a lobby under a nickname, which a guest then keeps. */
export function SeatForm({ codeOrId, primary }: { codeOrId: string; primary?: boolean }) {
  const dispatch = useAppDispatch();
  const navigate = useNavigate();
  const me = useMe();
  const site = useSite();
  const signIn = signInPath(useLocation().pathname);
  const [name, setName] = useState(me?.name ?? "");
  const [error, setError] = useState<string | null>(null);
  const join = async (event: SubmitEvent) => {
    event.preventDefault();
    try {
      const player = await ensurePlayer(name);
      if (!player) return navigate(signIn);
      await lobbies.join(codeOrId, { name });
      if (!hasAccount(player) && player.name !== name) dispatch(identified(await accounts.rename(name)));
    } catch (cause) {
      setError(failureOf(cause).message);
    }
  };
  if (!me && site?.no_guests) {
    return (
      <div className="row">
        <LinkButton variant="primary" href={signIn}>
          Sign in to take a seat
        </LinkButton>
      </div>
    );
  }
  const action = (
    <Button type="submit" variant={primary ? "primary" : "plain"}>
      Take a seat
    </Button>
  );
  return (
    <form onSubmit={join}>
      <TextField
        label="Your nickname"
        required
        maxLength={40}
        autoComplete="nickname"
        value={name}
        error={error}
        onChange={(value) => {
          setName(value);
          setError(null);
        }}
        action={action}
      />
    </form>
  );
}
