import { Button } from "@ui/basics/Button";
import { ConfirmButton } from "@ui/basics/ConfirmButton";
import { Prompt } from "@ui/game/Prompt";
import type { Game } from "@wire";
import { useState } from "react";
import { useAnnouncement } from "../hooks/usePage";
import { useRefusal } from "../hooks/useRefusal";
import { games } from "../net/commands";
import { useGameCommand } from "./useGameCommand";

/** An offer of a draw, as either player or a watcher sees it. */
export function DrawPrompt({ game, mine }: { game: Game; mine: readonly number[] }) {
  const { send, busy } = useGameCommand();
  const offerer = game.draw_offer ?? null;
  const isOwn = offerer !== null && mine.includes(offerer);
  const { isRefused, withdraw } = useRefusal(isOwn);
  // A refusal is news until the offerer's next move. The move that refused it may come first.
  const [offeredAt, setOfferedAt] = useState(0);
  if (isOwn && offeredAt !== game.moves.length) setOfferedAt(game.moves.length);
  const isFresh = game.moves.length <= offeredAt + 1;

  const offer = offerer !== null && !isOwn && `${game.players[offerer]?.name} offers a draw.`;
  const refusal = isRefused && isFresh && "Your offer of a draw was declined.";
  useAnnouncement(offer || refusal || "");

  const drop = () => send(() => games.dropDraw(game.id));
  if (isOwn) {
    const takeBack = () => {
      withdraw();
      drop();
    };
    const answer = (
      <Button small busy={busy} onClick={takeBack}>
        Take it back
      </Button>
    );
    return <Prompt answers={answer}>You have offered a draw.</Prompt>;
  }
  if (!offer) return refusal && <Prompt>{refusal}</Prompt>;
  if (mine.length === 0) return <Prompt>{offer}</Prompt>;

  const answers = (
    <>
      <ConfirmButton
        small
        variant="primary"
        busy={busy}
        question="Agree to a draw?"
        consequence="The game ends at once."
        onConfirm={() => send(() => games.draw(game.id))}
      >
        Accept the draw
      </ConfirmButton>
      <Button small busy={busy} onClick={drop}>
        Decline
      </Button>
    </>
  );
  return (
    <Prompt pressing answers={answers}>
      {offer}
    </Prompt>
  );
}
