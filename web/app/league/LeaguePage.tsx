import { Notice } from "@ui/basics/Feedback";
import { usualSeats } from "@ui/league/SeatsField";
import type { League, LeagueSummary } from "@wire";
import { useEffect, useEffectEvent, useState } from "react";
import { useParams } from "react-router";
import { ActionHost } from "../admin/Actions";
import { useTitle } from "../hooks/usePage";
import { useTerms } from "../hooks/useRulesets";
import { Loaded } from "../shell/Loaded";
import { useMe } from "../store/store";
import { JoinCard } from "./JoinCard";
import { LeagueHeading } from "./LeagueHeading";
import { LeagueNotices } from "./LeagueNotices";
import { leagueReads, rereadLeague } from "./reads";
import { Sections } from "./Sections";
import { LeagueContext } from "./useLeague";
import { usePolling } from "./usePolling";
import { useReread } from "./useReread";
import { useTeam } from "./useTeam";
import { leagueName } from "./wording";
import "./LeaguePage.css";

export default function LeaguePage() {
  // What a league shows depends on who asks, so it is read again when that changes.
  return <Visit key={useMe()?.id} />;
}

function Visit() {
  const { code = "" } = useParams();
  const read = leagueReads.useLeagueSummaryQuery(code);
  useTitle(read.data ? leagueName(read.data) : "League");
  const isAdmitted = !!(read.data?.member || read.data?.staff);
  // By its code, since this page stays when the address turns to another league.
  const [lastEntered, setLastEntered] = useState<string>();
  if (isAdmitted && lastEntered !== read.data?.code) setLastEntered(read.data?.code);
  return (
    <Loaded page what="league" read={read}>
      {(summary) =>
        isAdmitted ? <Admitted summary={summary} /> : <JoinCard league={summary} wasIn={summary.code === lastEntered} />
      }
    </Loaded>
  );
}

function Admitted({ summary }: { summary: LeagueSummary }) {
  const read = leagueReads.useLeagueQuery(summary.code, usePolling());
  const failure = read.error?.code;
  // Whoever has been removed finds the page for joining.
  const reread = useEffectEvent(useReread());
  useEffect(() => {
    if (failure === "forbidden") reread();
  }, [failure]);
  return (
    <Loaded page what="league" read={read}>
      {(league) => <Inside league={league} readAt={read.fulfilledTimeStamp} isStale={failure === "unavailable"} />}
    </Loaded>
  );
}

interface InsideProps {
  league: League;
  /** By the browser's clock. */
  readAt: number | undefined;
  isStale: boolean;
}

function Inside({ league, readAt = league.now, isStale }: InsideProps) {
  const team = useTeam(league.code, league.team);
  const terms = useTerms(league);
  const seats = league.seats ?? usualSeats(terms.data);
  return (
    <LeagueContext value={{ league, team: team.data, seats, skewMs: league.now - readAt }}>
      <div className="league stack">
        <LeagueHeading />
        {isStale && <Notice tone="warn">The server is not answering, so this page may be out of date.</Notice>}
        <ActionHost reread={rereadLeague}>
          <Loaded what="team" read={{ ...team, data: league.team ? team.data : null }}>
            {() => (
              <>
                <LeagueNotices />
                <Sections />
              </>
            )}
          </Loaded>
        </ActionHost>
      </div>
    </LeagueContext>
  );
}
