import { departureClauses } from "@ui/lobby/leaving";
import { count, listed } from "@ui/text";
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

/** What the host gives up by having a match played again, and who is not there to play. */
export function costOfReplay(lobby: Lobby, contest: Contest, match: Match): string {
  // In a bracket, each round is paired from those before it.
  const later = match.bracket ? contest.matches.filter(({ round }) => round > match.round) : [];
  const struck = [match, ...later];
  const finished = struck.filter(({ state }) => state === "finished").length;
  const tables = contest.settings.rated ? "standings, records and ratings" : "standings and records";
  const what = finished > 0 ? count(finished, "finished match", "finished matches") : "the games so far";
  const sentences = [
    later.length > 0 && "Every later round is played again too.",
    `This strikes ${what} from the ${tables} for good, even if you stop the tournament afterwards.`,
  ];

  const needed = new Set(struck.flatMap(({ players }) => players.map((index) => contest.players[index]?.id)));
  const away = lobby.players.filter((member) => member.away && needed.has(member.id)).map(({ name }) => name);
  if (away.length > 0) sentences.push(`${listed(away)} ${away.length === 1 ? "is" : "are"} away, and may forfeit.`);
  return sentences.filter(Boolean).join(" ");
}
