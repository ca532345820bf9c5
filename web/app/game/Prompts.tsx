import { Prompt } from "@ui/game/Prompt";
import { forfeitText } from "@ui/game/wording";
import type { Game } from "@wire";
import { AbsencePrompt } from "./AbsencePrompt";
import { DrawPrompt } from "./DrawPrompt";
import { hasForfeited } from "./standing";
import type { TimedAbsence } from "./useCompany";

interface PromptsProps {
  game: Game;
  mine: readonly number[];
  absences: readonly TimedAbsence[];
  /** The viewer has moved while offline. */
  isMoveHeldUp: boolean;
}

/** What the viewer of a game in play must know, beside whose turn it is. */
export function Prompts({ game, mine, absences, isMoveHeldUp }: PromptsProps) {
  const forfeit = game.forfeits.find(({ seat }) => mine.includes(seat));
  const isPlayedOut = forfeit && game.forfeits.length < game.players.length - 1;
  const others = absences.filter(({ seat }) => !mine.includes(seat) && !hasForfeited(game, seat));
  return (
    <>
      {isPlayedOut && (
        <Prompt>
          You {forfeitText(forfeit, "you")}, so you are out of this game. The house plays out your turns, and you can
          watch.
        </Prompt>
      )}
      <DrawPrompt game={game} mine={mine} />
      {others.map((absence) => (
        <AbsencePrompt key={absence.seat} game={game} absence={absence} isOpponent={mine.length > 0 && !forfeit} />
      ))}
      {isMoveHeldUp && (
        <Prompt pressing>Your move will be sent as soon as the connection is back. Keep this page open.</Prompt>
      )}
    </>
  );
}
