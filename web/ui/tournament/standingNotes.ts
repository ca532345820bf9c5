import type { Contest, Match, Standing } from "@wire";
import { count, listed } from "../text";
import { hasGames, type Scripted } from "./decisions";

/** What lies behind a player's points and losses besides games: "1 bye, 2 no-shows". */
export function notesOn(
  { player, byes }: Standing,
  contest: Pick<Contest, "matches" | "finished_matches" | "settings"> & Scripted,
) {
  const finished = contest.matches.filter((match) => match.state === "finished");
  // The view of a very large contest has only its latest matches, which would give too low a count.
  const known = finished.length >= contest.finished_matches ? finished : [];
  const own = known.filter((match) => match.players.includes(player));
  const won = own.filter((match) => match.winner === player);
  const settledBy = (matches: Match[], decision: Match["decision"]) => matches.filter((it) => it.decision === decision);

  // A round robin counts a walkover with no games among the byes.
  const isBye = (match: Match) => contest.settings.format === "round-robin" && !hasGames(match);
  const noShow = contest.scripted
    ? (["match with no result", "matches with no result"] as const)
    : (["no-show", "no-shows"] as const);
  const tallies = [
    [byes, "bye", "byes"],
    [settledBy(won, "walkover").filter((match) => !isBye(match)).length, "walkover", "walkovers"],
    [settledBy(won, "tie_break").length, "win in a tie-break", "wins in tie-breaks"],
    [settledBy(won, "seed").length, "win as the better seed", "wins as the better seed"],
    [settledBy(own, "no_show").length, ...noShow],
    [settledBy(own, "stopped").length, "match stopped", "matches stopped"],
  ] as const;
  return tallies
    .filter(([number]) => number > 0)
    .map(([number, one, many]) => count(number, one, many))
    .join(", ");
}

/** The rules behind whatever in the standings may look like a mistake. */
export function footnotesOn({ standings, settings, state, winners, players }: Contest): string[] {
  const footnotes: string[] = [];
  const stayers = standings.filter(({ withdrawn }) => !withdrawn);

  const idleLeaders = stayers.filter((it) => it.rank === 1 && !it.absent && it.games_won + it.games_drawn === 0);
  if (state === "finished" && winners.length === 0 && idleLeaders.length > 0) {
    const names = listed(idleLeaders.map(({ player }) => players[player]?.name ?? ""));
    footnotes.push(`${names} came first without winning or drawing a game. Byes and walkovers alone make no winner.`);
  }

  if (stayers.length < standings.length) {
    footnotes.push("Players who have gone rank last, whatever their points.");
    if (settings.format === "round-robin") {
      footnotes.push(
        "Each match that they leave unplayed is at once a bye, worth a point. No match against them counts in tie-breaks.",
      );
    }
  }

  // Whoever has gone is marked as that, and not as absent.
  if (stayers.some(({ absent }) => absent)) {
    footnotes.push(
      "An absent player has forfeited every game without a move. They score nothing, even for a bye or a walkover.",
    );
  }
  return footnotes;
}
