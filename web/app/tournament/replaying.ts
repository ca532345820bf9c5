import { departureClauses } from "@ui/lobby/leaving";
import { listed } from "@ui/text";
import type { Contest, Lobby, Match } from "@wire";
import { barToSteering } from "../lobby/steering";

/** Why the host cannot have a match of the latest contest played again. Null if they can. */
export function barToReplay(lobby: Lobby, contest: Contest, match: Match): string | null {
  const bar = barToSteering(lobby);
  if (bar) return bar;
  if (contest.state === "stopped") return "No match can be played again after a stop.";

  const departures = departureClauses(contest, match.players);
  if (departures.length > 0) return `It cannot be played again, since ${listed(departures)}.`;

  // Whoever went after the contest had ended is not among its departures.
  const players = match.players.flatMap((index) => contest.players[index] ?? []);
  const gone = players.find(({ id }) => !lobby.players.some((member) => member.id === id));
  return gone ? `It cannot be played again, since ${gone.name} is no longer in the lobby.` : null;
}
