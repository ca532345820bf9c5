import { Button } from "@ui/basics/Button";
import { TextField } from "@ui/basics/Field";
import { type SubmitEvent, useState } from "react";
import { accounts, lobbies } from "../net/commands";
import { failureOf } from "../net/http";
import { ensurePlayer } from "../store/identity";
import { identified } from "../store/session";
import { useAppDispatch, useMe } from "../store/store";

/** Joins a lobby under a nickname, which a guest then keeps. */
export function SeatForm({ codeOrId, primary }: { codeOrId: string; primary?: boolean }) {
  const dispatch = useAppDispatch();
  const me = useMe();
  const [name, setName] = useState(me?.name ?? "");
  const [error, setError] = useState<string | null>(null);
  const join = async (event: SubmitEvent) => {
    event.preventDefault();
    try {
      const player = await ensurePlayer(name);
      await lobbies.join(codeOrId, { name });
      if (!player.email && player.name !== name) dispatch(identified(await accounts.rename(name)));
    } catch (cause) {
      setError(failureOf(cause).message);
    }
  };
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
        onChange={setName}
        action={action}
      />
    </form>
  );
}
