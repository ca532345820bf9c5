import { count } from "@ui/text";
import { matchVerdict, noShowsText, type Scripted } from "@ui/tournament/decisions";
import type { Contest, Match } from "@wire";
import { MatchGames } from "./MatchGames";

/** A single match: its score by name, what settled it, and its games. */
export function MatchSummary({ contest, match }: { contest: Contest & Scripted; match: Match }) {
  const tally = match.players.map(
    (index, side) => `${contest.players[index]?.name}: ${count(match.wins[side] ?? 0, "win")}`,
  );
  if (match.draws) tally.push(count(match.draws, "draw"));
  if (match.no_shows) tally.push(noShowsText(match.no_shows, contest));
  const verdict = matchVerdict(contest, match);
  return (
    <>
      <strong>{tally.join(" · ")}</strong>
      {verdict && <p>{verdict}</p>}
      <MatchGames key={match.id} match={match} games={contest.settings.games} />
    </>
  );
}
