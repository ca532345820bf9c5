import type { Contest, Match, Standing } from "@wire";
import { count } from "../text";
import { hasGames } from "./decisions";

/** What lies behind a player's points and losses besides games: "1 bye, 2 no-shows". */
export function notesOn(
  { player, byes }: Standing,
  contest: Pick<Contest, "matches" | "finished_matches" | "settings">,
) {
  const finished = contest.matches.filter((match) => match.state === "finished");
  // The view of a very large contest has only its latest matches, which would give too low a count.
  const known = finished.length >= contest.finished_matches ? finished : [];
  const own = known.filter((match) => match.players.includes(player));
  const won = own.filter((match) => match.winner === player);
  const settledBy = (matches: Match[], decision: Match["decision"]) => matches.filter((it) => it.decision === decision);

  // A round robin counts a walkover with no games among the byes.
  const isBye = (match: Match) => contest.settings.format === "round-robin" && !hasGames(match);
  const tallies = [
    [byes, "bye", "byes"],
    [settledBy(won, "walkover").filter((match) => !isBye(match)).length, "walkover", "walkovers"],
    [settledBy(won, "tie_break").length, "win in a tie-break", "wins in tie-breaks"],
    [settledBy(won, "seed").length, "win as the better seed", "wins as the better seed"],
    [settledBy(own, "no_show").length, "no-show", "no-shows"],
    [settledBy(own, "stopped").length, "match stopped", "matches stopped"],
  ] as const;
  return tallies
    .filter(([number]) => number > 0)
    .map(([number, one, many]) => count(number, one, many))
    .join(", ");
}
