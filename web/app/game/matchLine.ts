import { LEAVINGS, leavingOf } from "@ui/lobby/leaving";
import { scoreText, verdictOf } from "@ui/tournament/decisions";
import type { Departure, Game } from "@wire";

/**
 * Where the match stands after a finished game. Null if the game's own result says it all.
 * `departures` are the contest's, for a player who went between two games.
 */
export function matchLine(
  game: Pick<Game, "match" | "players" | "forfeits" | "remark" | "script">,
  names: readonly string[],
  departures: readonly Departure[],
): string | null {
  const { players, forfeits } = game;
  const match = { ...game.match, scripted: !!game.script };
  if (game.remark === "struck") return null;
  if (match.next) {
    const tieBreak = match.number >= match.games ? " It goes on with a tie-break game." : "";
    return `The match stands at ${scoreText(match)}.${tieBreak}`;
  }
  if (match.games === 1 && match.number === 1) return null;

  const gone = players.flatMap((player, seat) => {
    const forfeit = forfeits.find((it) => it.seat === seat);
    const wentLater = match.decision === "walkover" && seat !== match.winner;
    const leaving = forfeit?.leaving ?? (wentLater && leavingOf(departures, player.id));
    return leaving ? `${names[seat]} ${LEAVINGS[leaving].they}` : [];
  });
  return verdictOf({ ...match, names, departures: gone });
}
