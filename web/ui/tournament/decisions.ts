import type { Contest, Match, MatchProgress } from "@wire";
import { departureClauses } from "../lobby/leaving";
import { count, listed } from "../text";

/** In a scripted game, the server counts among the no-shows every game in which the script failed. */
export interface Scripted {
  scripted?: boolean;
}

/** "2 no-shows", in words that blame no player where a script may be at fault. */
export function noShowsText(number: number, { scripted }: Scripted): string {
  return scripted ? `${count(number, "game")} with no result` : count(number, "no-show");
}

/** A match as a contest or one of its games tells it. */
interface Tally extends Scripted, Pick<MatchProgress, "wins" | "draws" | "no_shows" | "decision"> {
  /** In the order of `wins`. */
  names: readonly string[];
  /** An index into `names`. */
  winner: number | null;
  /** Such as "minnow left", for each player who went. */
  departures: readonly string[];
}

/** For the decisions that the score does not tell. */
const LABELS: Partial<Record<NonNullable<Match["decision"]>, string>> = {
  tie_break: "Tie-break",
  seed: "Tied: better seed",
  walkover: "Walkover",
  no_show: "No-show",
  stopped: "Stopped",
};

export function decisionLabel({ decision }: Pick<Match, "decision">, { scripted }: Scripted = {}): string | undefined {
  if (decision === "no_show" && scripted) return "No result";
  return decision ? LABELS[decision] : undefined;
}

/** "3–1, with 2 draws", the winner's games first. */
export function scoreText(tally: Pick<Tally, "wins" | "draws" | "no_shows" | "scripted">): string {
  const { wins, draws, no_shows = 0 } = tally;
  const score = wins.toSorted((a, b) => b - a).join("–");
  const rest = [draws > 0 ? count(draws, "draw") : [], no_shows > 0 ? noShowsText(no_shows, tally) : []].flat();
  return rest.length > 0 ? `${score}, with ${listed(rest)}` : score;
}

/** How a match that is over was settled, in a sentence. */
export function verdictOf(tally: Tally): string {
  const { names, wins, decision, departures } = tally;
  const winner = tally.winner === null ? null : names[tally.winner];
  const score = scoreText(tally);
  const gone = departures.length > 0 ? listed(departures) : null;

  const played = wins.reduce((sum, games) => sum + games, tally.draws);
  if (decision === "stopped" && played === 0) return "The match was stopped before any result. It counts for nobody.";
  if (decision === "stopped") return `The match was stopped at ${score}. It counts for nobody.`;
  if (names.length === 1) return gone ? `The match is over: ${gone}.` : "The match is over.";
  const noShow = tally.scripted ? "no game was played out" : "nobody turned up";
  if (decision === "no_show") return `Nobody wins the match: ${gone ?? noShow}.`;
  if (!winner) return decision === "games" ? `The match is tied at ${score}.` : "The match has no winner.";
  if (decision === "walkover") return `${winner} wins the match by walkover: ${gone ?? "nobody else stayed"}.`;
  if (decision === "seed") return `The tie-break ends level at ${score}, so ${winner} goes through as the better seed.`;
  if (decision === "tie_break") return `${winner} wins the tie-break, and goes through ${score}.`;
  // At a table, whoever won most games may have gone.
  const wonMost = wins[tally.winner ?? 0] === Math.max(...wins);
  return wonMost ? `${winner} wins the match ${score}.` : `${winner} wins the match: ${gone ?? "the leader went"}.`;
}

/** As `verdictOf`, for one of a contest's matches. Null until it is over. */
export function matchVerdict(contest: Pick<Contest, "players" | "departures"> & Scripted, match: Match): string | null {
  if (match.state !== "finished") return null;
  // A player who went later had no part in how this match ended.
  const leavers = match.players.filter((player) => player !== match.winner);
  const nobodyTurnedUp = match.decision === "no_show" && (match.no_shows ?? 0) > 0;
  return verdictOf({
    ...match,
    scripted: contest.scripted,
    names: match.players.map((index) => contest.players[index]?.name ?? ""),
    winner: match.winner === null ? null : match.players.indexOf(match.winner),
    departures: nobodyTurnedUp ? [] : departureClauses(contest, leavers),
  });
}

/** Whether there is anything to say of it beyond its pairing. */
export const hasBegun = (match: Match) => match.game !== null || match.state === "finished";

/** Whether any of its games has counted. */
export const hasGames = (match: Match) => match.draws > 0 || match.wins.some((wins) => wins > 0);
