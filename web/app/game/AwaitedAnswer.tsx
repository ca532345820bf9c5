import { Notice } from "@ui/basics/Feedback";
import { awaitedSeat, forfeitText } from "@ui/game/wording";
import { capitalised, listed } from "@ui/text";
import type { Game } from "@wire";

interface AwaitedAnswerProps {
  game: Pick<Game, "result" | "forfeits">;
  names: readonly string[];
  mine: readonly number[];
}

/** Why a game goes on after a forfeit: its last player has yet to show that they are there. */
export function AwaitedAnswer({ game, names, mine }: AwaitedAnswerProps) {
  const awaited = awaitedSeat({ ...game, names });
  if (awaited === null) return null;
  const clauses = game.forfeits.map((forfeit, place) => {
    if (!mine.includes(forfeit.seat)) return `${names[forfeit.seat]} ${forfeitText(forfeit)}`;
    const clause = `you ${forfeitText(forfeit, "you")}`;
    return place === 0 ? capitalised(clause) : clause;
  });
  const task = mine.includes(awaited)
    ? "so make one move and the game is yours."
    : `so ${names[awaited]} takes the game only by making a move. Otherwise it has no winner.`;
  return (
    <Notice tone="warn">
      {listed(clauses)}. Nobody wins without turning up, {task}
    </Notice>
  );
}
