import { Button } from "@ui/basics/Button";
import { Confirm } from "@ui/basics/Dialog";
import type { Game } from "@wire";
import { useState } from "react";
import { games } from "../net/commands";
import { useGameCommand } from "./useGameCommand";

/** Takes a move back. It asks first while the game still counts, since nothing makes it count again. */
export function UndoButton({ game, disabled }: { game: Game; disabled: boolean }) {
  const { send, busy } = useGameCommand();
  const [asking, setAsking] = useState(false);
  const undo = () => send(() => games.undo(game.id, game.version));
  return (
    <>
      <Button disabled={disabled} busy={busy} onClick={game.remark === "practice" ? undo : () => setAsking(true)}>
        Undo
      </Button>
      {asking && (
        <Confirm title="Undo your last move?" action="Undo" onConfirm={undo} onClose={() => setAsking(false)}>
          That makes this game practice, so it will not count in your record.
        </Confirm>
      )}
    </>
  );
}
