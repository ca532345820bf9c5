import { skipToken } from "@reduxjs/toolkit/query";
import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { EmptyState } from "@ui/basics/Feedback";
import { Segmented } from "@ui/basics/Field";
import { Ladder } from "@ui/league/Ladder";
import { count } from "@ui/text";
import type { League, LeagueStanding } from "@wire";
import { useSearchParams } from "react-router";
import { useAsk } from "../admin/Actions";
import { Loaded } from "../shell/Loaded";
import { PlayButton } from "./PlayButton";
import { pagePath } from "./paths";
import { leagueReads } from "./reads";
import { BracketButton } from "./staff/BracketButton";
import { challenge } from "./teamActions";
import { useLeague } from "./useLeague";
import { usePolling } from "./usePolling";

const TABLES = [
  { value: false, label: "The final" },
  { value: true, label: "The ladder" },
];

export function StandingsPage() {
  const { league, seats } = useLeague();
  const [params, setParams] = useSearchParams();
  const hasFinal = league.state !== "open";
  const wantsLadder = hasFinal && params.has("ladder");
  const ladder = leagueReads.usePracticeLadderQuery(wantsLadder ? league.code : skipToken, usePolling());
  const mayBracket = league.you_are_staff && seats === 2 && league.standings.length >= 2 && !wantsLadder;
  const choose = (isLadder: boolean) => setParams(isLadder ? { ladder: "true" } : {});
  return (
    <Card title={hasFinal && !wantsLadder ? "The final" : "The ladder"} aside={mayBracket && <BracketButton />}>
      {hasFinal && league.practice && <Segmented label="Show" value={wantsLadder} choices={TABLES} onChange={choose} />}
      {wantsLadder ? (
        <Loaded what="ladder" read={ladder}>
          {(shown) => <Standings shown={shown} />}
        </Loaded>
      ) : (
        <Standings shown={league} />
      )}
    </Card>
  );
}

function Standings({ shown: { standings, opponents, games, jobs } }: { shown: League }) {
  const { league, team, seats } = useLeague();
  const ask = useAsk();
  if (standings.length === 0) {
    return (
      <EmptyState title="No bots yet">
        A team appears here once a version of its bot has passed its check. People join under Leagues, with the words “
        {league.code}”.
      </EmptyState>
    );
  }

  const isSolo = seats === 1;
  const challenger = team?.entry && team.disqualified === null && league.challenges_a_day > 0 ? team : undefined;
  const actionsOf = (standing: LeagueStanding) => (
    <>
      {challenger && standing.team !== challenger.id && (
        <Button
          small
          aria-label={`Challenge ${standing.name}`}
          onClick={() => ask(challenge(league, challenger, standing))}
        >
          Challenge
        </Button>
      )}
      <PlayButton small entry={standing.entry} aria-label={`Play ${standing.name}`}>
        Play
      </PlayButton>
    </>
  );
  return (
    <>
      <Ladder
        standings={standings}
        opponents={opponents}
        ownTeam={league.team}
        isSolo={isSolo}
        hrefOf={league.you_are_staff ? (standing) => pagePath(league, "teams", standing.team) : undefined}
        actionsOf={isSolo ? undefined : actionsOf}
      />
      <p className="muted small">
        From {count(games, "game")}, {jobs > 0 ? "with more under way" : "with none under way"}. Each bar is a 95%
        interval: where two overlap widely, their order may be luck.
        {seats > 2 && " A game is won, drawn or lost once against each of the others at the table."}
      </p>
    </>
  );
}
