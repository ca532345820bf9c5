import { Item } from "@ui/admin/Items";
import { Badge } from "@ui/basics/Badge";
import { LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { EmptyState } from "@ui/basics/Feedback";
import { Link } from "@ui/basics/Link";
import { PageHeading } from "@ui/basics/PageHeading";
import { titleOf } from "@ui/boards/families";
import { STATE_NAMES } from "@ui/league/figures";
import { zonedMoment } from "@ui/league/times";
import type { LeagueSummary } from "@wire";
import { signInPath } from "../account/returning";
import { LoadedList } from "../admin/LoadedList";
import { CodeForm } from "../home/CodeForm";
import { useTitle } from "../hooks/usePage";
import { hasAccount } from "../store/session";
import { useMe } from "../store/store";
import { NewLeagueButton } from "./NewLeagueButton";
import { pagePath } from "./paths";
import { leagueReads } from "./reads";
import { leagueName } from "./wording";

export default function LeaguesPage() {
  useTitle("Leagues");
  const me = useMe();
  const mayOrganise = me?.role === "organiser" || me?.role === "admin";
  const signIn = <LinkButton href={signInPath("/leagues")}>Sign in to see yours</LinkButton>;
  return (
    <>
      <PageHeading title="Leagues" actions={mayOrganise && <NewLeagueButton />}>
        Upload a bot, and it plays day and night on a ladder, up to a deadline and a final.
      </PageHeading>
      <div className="columns">
        <Card title="Your leagues">
          {hasAccount(me) ? (
            <OwnLeagues key={me.id} player={me.id} mayOrganise={mayOrganise} />
          ) : (
            <EmptyState title="Leagues take an account" action={signIn} />
          )}
        </Card>
        <CodeForm first="league" />
      </div>
    </>
  );
}

function OwnLeagues({ player, mayOrganise }: { player: string; mayOrganise: boolean }) {
  const empty = (
    <EmptyState title="You are in no league yet">
      {mayOrganise
        ? "Make one with “New league”, or join one by its three words."
        : "Join one by its three words. To run your own, ask an administrator to make you an organiser."}
    </EmptyState>
  );
  return (
    <LoadedList what="leagues" read={leagueReads.useLeaguesQuery(player)} empty={empty}>
      {(league) => <LeagueItem key={league.id} league={league} />}
    </LoadedList>
  );
}

function LeagueItem({ league }: { league: LeagueSummary }) {
  const { state, deadline_at } = league;
  const title = (
    <>
      <Link href={pagePath(league)}>
        <strong>{leagueName(league)}</strong>
      </Link>
      <Badge tone={state === "open" ? "good" : undefined}>{STATE_NAMES[state]}</Badge>
      {league.staff && <Badge>Staff</Badge>}
    </>
  );
  const deadline = deadline_at !== null && `Deadline ${zonedMoment(deadline_at)}`;
  return <Item title={title} facts={[titleOf(league), league.code, deadline]} />;
}
