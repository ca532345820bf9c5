import { listed } from "@ui/text";
import type { Contest } from "@wire";

type Progress = Pick<Contest, "state" | "round" | "expected_rounds" | "standings" | "players">;

/** Where a tournament stands, in one line. */
export function headline({ state, round, expected_rounds, standings, players }: Progress): string {
  const leaders = standings.filter(({ rank }) => rank === 1).map(({ player }) => players[player]?.name ?? "");
  const sharers = leaders.length > 3 ? `${leaders.length} players` : listed(leaders);
  if (state === "finished") return leaders.length === 1 ? `${leaders[0]} wins` : `${sharers} share first place`;
  if (state === "stopped") return "Stopped by the host";
  if (state === "waiting") return `Round ${round} waits for the host`;
  return `${state === "paused" ? "Paused in round" : "Round"} ${round} of ${Math.max(round, expected_rounds)}`;
}
