import { outcomeLine } from "@ui/tournament/outcome";
import type { Contest, Sanction } from "@wire";
import { isLive, isTournament } from "../lobby/contest";

/** Where a contest stands, in one line. */
export function headline(contest: Contest, sanction?: Sanction | null): string {
  const { state, round, expected_rounds, players } = contest;
  if (!isLive(contest)) {
    const winners = contest.winners.flatMap((index) => players[index] ?? []);
    const decision = isTournament(contest) ? null : contest.matches.at(-1)?.decision;
    return outcomeLine({ state, players: players.length, winners, decision }, sanction);
  }
  if (!isTournament(contest)) return "The match is in play";
  if (state === "waiting") return `Round ${round} waits for the host`;
  return `${state === "paused" ? "Paused in round" : "Round"} ${round} of ${Math.max(round, expected_rounds)}`;
}
