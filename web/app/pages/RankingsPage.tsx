import { LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { EmptyState, Spinner } from "@ui/basics/Feedback";
import { Select } from "@ui/basics/Field";
import { Link } from "@ui/basics/Link";
import { PageHeading } from "@ui/basics/PageHeading";
import { Table } from "@ui/basics/Table";
import { PlayerName } from "@ui/game/PlayerName";
import { day, ratingText } from "@ui/text";
import type { HighScore, RankedPlayer } from "@wire";
import { useSearchParams } from "react-router";
import { useNumberParam } from "../hooks/useNumberParam";
import { useTitle } from "../hooks/usePage";
import { useOffered, withRetired } from "../hooks/useRulesets";
import { Loaded } from "../shell/Loaded";
import { reads } from "../store/reads";
import "./RankingsPage.css";

const PLAYERS_A_PAGE = 100;

export default function RankingsPage() {
  useTitle("Rankings");
  const [params, setParams] = useSearchParams();
  const games = useOffered();
  const sizes = reads.useRankingSizesQuery();
  const choices = withRetired(
    games.choices(({ ratable }) => ratable),
    sizes.data,
  );
  const offered = (name: string | null | undefined) => choices.find(({ value }) => value === name)?.value;

  // With no game in the address, the page opens on the longest ranking.
  const asked = offered(params.get("game"));
  const isChoosing = !asked && (games.isLoading || sizes.isLoading);
  const ruleset = asked ?? offered(sizes.data?.[0]?.ruleset) ?? "uttt";

  const page = useNumberParam("page") ?? 1;
  const read = reads.useRankingsQuery({ ruleset, page }, { skip: isChoosing });
  const firstRank = (page - 1) * PLAYERS_A_PAGE + 1;
  const pathTo = (wanted: number) => `/rankings?game=${ruleset}&page=${wanted}`;
  if (isChoosing) return <Spinner>Loading the rankings…</Spinner>;
  return (
    <>
      <PageHeading
        title="Rankings"
        actions={<Select label="Game" value={ruleset} choices={choices} onChange={(game) => setParams({ game })} />}
      >
        Glicko-2 ratings, for accounts and their bots.
      </PageHeading>
      <Loaded what="rankings" read={{ ...read, data: read.currentData }}>
        {({ ratings, high_scores, next }) => (
          <>
            <div className="columns">
              <Card title="Ratings">
                <Ratings ratings={ratings} firstRank={firstRank} />
              </Card>
              {(games.termsOf(ruleset)?.fewest_seats === 1 || high_scores.length > 0) && (
                <Card title="Solo high scores">
                  <HighScores scores={high_scores} firstRank={firstRank} />
                </Card>
              )}
            </div>
            {(page > 1 || next) && (
              <nav className="row" aria-label="Pages of the rankings">
                {page > 1 && <LinkButton href={pathTo(page - 1)}>Previous page</LinkButton>}
                <span className="muted">Page {page}</span>
                {next && <LinkButton href={pathTo(next)}>Next page</LinkButton>}
              </nav>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

function Head({ figures }: { figures: string[] }) {
  return (
    <thead>
      <tr>
        <th scope="col">Rank</th>
        <th scope="col">Player</th>
        {figures.map((figure) => (
          <th key={figure} scope="col" className="number">
            {figure}
          </th>
        ))}
      </tr>
    </thead>
  );
}

function Contender({ player, owner }: Pick<RankedPlayer, "player" | "owner">) {
  return (
    <th scope="row">
      <PlayerName player={player} href={`/players/${player.id}`} />
      {owner && (
        <p className="muted small clip ranking-owner">
          Kept by{" "}
          <Link href={`/players/${owner.id}`}>
            <bdi>{owner.name}</bdi>
          </Link>
        </p>
      )}
    </th>
  );
}

function Ratings({ ratings, firstRank }: { ratings: RankedPlayer[]; firstRank: number }) {
  if (ratings.length === 0 && firstRank > 1) return <EmptyState title="The ratings end before this page" />;
  if (ratings.length === 0) {
    return (
      <EmptyState title="Nobody is rated yet">
        Sign in, create a match, and tick “Rated” under its “More settings”.
      </EmptyState>
    );
  }
  return (
    <>
      <Table label="Ratings">
        <Head figures={["Rating", "Deviation", "Games"]} />
        <tbody>
          {ratings.map((ranked, place) => (
            <tr key={ranked.player.id}>
              <td>{firstRank + place}</td>
              <Contender player={ranked.player} owner={ranked.owner} />
              <td className="number">
                <b>{ratingText(ranked)}</b>
              </td>
              <td className="number muted">±{Math.round(ranked.deviation)}</td>
              <td className="number">{ranked.games}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      <p className="muted small">A question mark means provisional: too few games stand behind the rating.</p>
    </>
  );
}

function HighScores({ scores, firstRank }: { scores: HighScore[]; firstRank: number }) {
  if (scores.length === 0 && firstRank > 1) return <EmptyState title="The scores end before this page" />;
  if (scores.length === 0) {
    return (
      <EmptyState title="No scores yet">
        Sign in, choose Solo among the ways to play, and tick “Play for the high scores”.
      </EmptyState>
    );
  }
  return (
    <Table label="Solo high scores">
      <Head figures={["Score", "Date"]} />
      <tbody>
        {scores.map(({ player, owner, score, game, at }, place) => (
          <tr key={player.id}>
            <td>{firstRank + place}</td>
            <Contender player={player} owner={owner} />
            <td className="number">
              <Link href={`/replay/${game}`}>{score}</Link>
            </td>
            <td className="number muted">{day(at)}</td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
