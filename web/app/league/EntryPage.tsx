import { Card } from "@ui/basics/Card";
import { EmptyState } from "@ui/basics/Feedback";
import { Link } from "@ui/basics/Link";
import { Check } from "@ui/league/Check";
import { EntryGameItem } from "@ui/league/EntryGameItem";
import { moment } from "@ui/text";
import type { Entry } from "@wire";
import { useParams } from "react-router";
import { PagedList } from "../admin/PagedList";
import { Loaded } from "../shell/Loaded";
import { PlayButton } from "./PlayButton";
import { pagePath } from "./paths";
import { RecordFigures } from "./RecordFigures";
import { leagueReads } from "./reads";
import { SourceCard } from "./SourceCard";
import { useLeague } from "./useLeague";
import { usePolling } from "./usePolling";
import { useTeam } from "./useTeam";

/** One version: its check, its record, its code and its games. */
export function EntryPage() {
  const { entry: id = "" } = useParams();
  const read = leagueReads.useEntryQuery(id);
  return (
    <Loaded what="version" read={read}>
      {(entry) => <Version first={entry} />}
    </Loaded>
  );
}

function Version({ first }: { first: Entry }) {
  const { league, seats } = useLeague();
  // Only its team's copy has the record, and that one is kept fresh.
  const team = useTeam(league.code, first.team).data;
  const entry = team?.entries.find(({ id }) => id === first.id) ?? first;
  const isReady = entry.state === "ready";
  const teamPath = first.team === league.team ? pagePath(league) : pagePath(league, "teams", first.team);
  const play = isReady && seats > 1 && <PlayButton entry={entry.id}>Play against it</PlayButton>;
  return (
    <div className="columns">
      <div className="stack">
        <Card title={`Version ${entry.version}`} aside={play}>
          <p className="muted">
            Submitted on {moment(entry.submitted_at)} by <Link href={teamPath}>{team?.name ?? "its team"}</Link>.
          </p>
          {entry.record?.games ? (
            <>
              <h3>On the ladder</h3>
              <RecordFigures record={entry.record} />
            </>
          ) : (
            <Check entry={entry} />
          )}
        </Card>
        <SourceCard entry={entry} />
      </div>
      {isReady && <GamesCard entry={entry} />}
    </div>
  );
}

function GamesCard({ entry }: { entry: Entry }) {
  const { league, seats } = useLeague();
  const read = leagueReads.useEntryGamesInfiniteQuery(entry.id, usePolling());
  const data = read.data && { pages: read.data.pages.map(({ games }) => games) };
  const empty = <EmptyState title="No games yet">They appear here as they are played.</EmptyState>;
  return (
    <Card title="Games" aside={seats > 1 && <span className="muted small">Losses first</span>}>
      <PagedList what="games" more="Show more" read={{ ...read, data }} empty={empty}>
        {(game) => <EntryGameItem key={game.id} game={game} href={pagePath(league, "game", game.id)} />}
      </PagedList>
    </Card>
  );
}
