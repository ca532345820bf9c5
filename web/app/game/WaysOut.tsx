import { ConfirmButton } from "@ui/basics/ConfirmButton";
import type { Action, Game } from "@wire";
import { games } from "../net/commands";
import { mayDo } from "./standing";
import { useGameCommand } from "./useGameCommand";

/** The ways to end a game short of its last move. */
export function WaysOut({ game, mine }: { game: Game; mine: readonly number[] }) {
  const command = useGameCommand();
  const { busy } = command;
  const send: typeof command.send = (request) => {
    // On a phone these buttons are far below the heading, which says what came of it.
    window.scrollTo({ top: 0 });
    return command.send(request);
  };
  const may = (action: Action) => mayDo(game, mine, action);
  const isAtATable = game.players.length > 2;
  return (
    <>
      {may("draw") && game.draw_offer == null && (
        <ConfirmButton
          busy={busy}
          question="Offer a draw?"
          consequence="If your opponent accepts, the game ends at once."
          onConfirm={() => send(() => games.draw(game.id))}
        >
          Offer a draw
        </ConfirmButton>
      )}
      {may("call_off") && (
        <ConfirmButton
          busy={busy}
          question="Call this game off?"
          consequence={`It ends at once and counts for nobody${game.match.games > 1 ? ", and so does its match" : ""}.`}
          onConfirm={() => send(() => games.callOff(game.id))}
        >
          Call off
        </ConfirmButton>
      )}
      <ConfirmButton
        busy={busy}
        question="Resign this game?"
        consequence={isAtATable ? "You rank last, and cannot take your seat back." : "You lose it at once."}
        onConfirm={() => send(() => games.resign(game.id))}
      >
        Resign
      </ConfirmButton>
    </>
  );
}
