import { Button } from "@ui/basics/Button";
import { Dialog } from "@ui/basics/Dialog";
import { Segmented } from "@ui/basics/Field";
import { Form } from "@ui/basics/Form";
import { LEVELS } from "@ui/lobby/choices";
import type { Level, NewLobby } from "@wire";
import { useState } from "react";
import { useNavigate } from "react-router";
import { playHouse } from "../home/begin";

interface PlayOnProps {
  /** With the moves so far as its `opening`. */
  lobby: NewLobby;
  /** The visitor takes this seat, and the house all the others. */
  seat: number;
  seats: number;
  /** Who had that seat. */
  name: string;
  disabled: boolean;
}

export function PlayOn({ lobby, seat, seats, name, disabled }: PlayOnProps) {
  const navigate = useNavigate();
  const [open, setOpen] = useState(false);
  const [level, setLevel] = useState<Level>("medium");
  return (
    <>
      <Button disabled={disabled} onClick={() => setOpen(true)}>
        Play on from here
      </Button>
      {open && (
        <Dialog title="Play on from here" onClose={() => setOpen(false)}>
          <Form
            action="Start the game"
            onSubmit={async () => navigate(await playHouse(lobby, { level, opponents: seats - 1, seat }))}
          >
            <p>
              A new game begins at this position, with you in the place of <bdi>{name}</bdi>.
            </p>
            {!!lobby.opening?.length && (
              <p className="muted">It is practice, and counts in no record, best score or rating.</p>
            )}
            {seats > 1 && <Segmented label="House level" value={level} choices={LEVELS} onChange={setLevel} />}
          </Form>
        </Dialog>
      )}
    </>
  );
}
