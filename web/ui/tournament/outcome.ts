import type { ContestSummary, Sanction } from "@wire";
import { listed } from "../text";

const MOST_NAMED = 3;

/** How a contest that is over came out, in one line. */
export function outcomeLine(
  contest: Pick<ContestSummary, "state" | "players" | "winners" | "decision">,
  sanction?: Sanction | null,
): string {
  const { state, players, decision } = contest;
  const names = contest.winners.map((winner) => winner.name);
  // An administrator's closing stops a contest too, and the contest does not say who did.
  if (state === "stopped") return sanction === "closed" ? "Stopped before its end" : "Stopped by the host";
  if (players === 1) return "Played solo";
  if (players === 2 && decision === "games" && names.length !== 1) return "A tied match";
  if (names.length === 0) return "Nobody wins";
  if (names.length === 1) return `${names[0]} wins${decision === "walkover" ? " by walkover" : ""}`;
  return `${names.length > MOST_NAMED ? `${names.length} players` : listed(names)} share first place`;
}
