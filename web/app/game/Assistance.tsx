import { Button } from "@ui/basics/Button";
import { ConfirmButton } from "@ui/basics/ConfirmButton";
import { Dialog } from "@ui/basics/Dialog";
import type { Autoplay, Game } from "@wire";
import { useState } from "react";
import { useAction } from "../hooks/useAction";
import { games } from "../net/commands";
import { gameArrived } from "../store/live";
import { useAppDispatch } from "../store/store";

interface AssistanceProps {
  game: Game;
  mine: readonly number[];
  mayMove: boolean;
  onHint: (move: string | null) => void;
}

/** What a player can do besides moving. */
export function Assistance({ game, mine, mayMove, onHint }: AssistanceProps) {
  const dispatch = useAppDispatch();
  const { run, busy } = useAction();
  const [choosing, setChoosing] = useState(false);
  const send = (command: () => Promise<Game>) => run(async () => dispatch(gameArrived(await command())));
  const autoplay = (mode: Autoplay) => () => {
    setChoosing(false);
    send(() => games.autoplay(game.id, mode));
  };
  const handedOver = mine.some((seat) => game.autoplay[seat] === "game");
  return (
    <div className="row">
      {game.hints && (
        <Button
          disabled={!mayMove}
          busy={busy}
          onClick={() => run(async () => onHint((await games.hint(game.id)).best))}
        >
          Hint
        </Button>
      )}
      {game.assisted && (
        <Button onClick={handedOver ? autoplay("off") : () => setChoosing(true)}>
          {handedOver ? "Take over" : "Play for me"}
        </Button>
      )}
      <ConfirmButton
        question="Resign this game?"
        consequence="You lose it at once."
        onConfirm={() => send(() => games.resign(game.id))}
      >
        Resign
      </ConfirmButton>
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
    </div>
  );
}
