import { Button } from "@ui/basics/Button";
import { Dialog } from "@ui/basics/Dialog";
import type { Autoplay, Game } from "@wire";
import { useState } from "react";
import { useAction } from "../hooks/useAction";
import { games } from "../net/commands";
import { mayDo } from "./standing";
import { UndoButton } from "./UndoButton";
import { useGameCommand } from "./useGameCommand";

interface AssistanceProps {
  game: Game;
  mine: readonly number[];
  mayMove: boolean;
  /** What has been seen in a hidden game cannot be taken back. */
  hidden: boolean;
  onHint: (move: string | null) => void;
}

/** The help that a player can have with their moves. */
export function Assistance({ game, mine, mayMove, hidden, onHint }: AssistanceProps) {
  const { run, busy } = useAction();
  const [choosing, setChoosing] = useState(false);
  const { send, busy: switching } = useGameCommand();
  const autoplay = (mode: Autoplay) => () => {
    setChoosing(false);
    send(() => games.autoplay(game.id, mode));
  };
  const handedOver = mine.some((seat) => game.autoplay[seat] === "game");
  return (
    <>
      {game.hints && (
        <Button
          disabled={!mayMove}
          busy={busy}
          onClick={() => run(async () => onHint((await games.hint(game.id)).best))}
        >
          Hint
        </Button>
      )}
      {game.hints && !hidden && <UndoButton game={game} disabled={handedOver || !mayDo(game, mine, "undo")} />}
      {game.assisted && (
        <Button busy={switching} onClick={handedOver ? autoplay("off") : () => setChoosing(true)}>
          {handedOver ? "Take over" : "Play for me"}
        </Button>
      )}
      {choosing && (
        <Dialog title="Let the house play for you" onClose={() => setChoosing(false)}>
          <p>Its moves are marked as automatic, and you can take over again at any time.</p>
          <div className="row">
            <Button variant="primary" onClick={autoplay("turn")}>
              This turn
            </Button>
            <Button onClick={autoplay("game")}>The rest of the game</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
