import { Item } from "@ui/admin/Items";
import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { EmptyState } from "@ui/basics/Feedback";
import { TextField } from "@ui/basics/Field";
import { Link } from "@ui/basics/Link";
import { count, listed } from "@ui/text";
import type { Team } from "@wire";
import { useState } from "react";
import { LoadedList } from "../../admin/LoadedList";
import { useTypedParam } from "../../admin/useTypedParam";
import { pagePath } from "../paths";
import { useLeague } from "../useLeague";
import { SharedIdsCard } from "./SharedIdsCard";
import { TeamBadges } from "./TeamBadges";
import { useTeams } from "./useTeams";

const TEAMS_AT_ONCE = 50;

function matches({ name, number, members }: Team, sought: string): boolean {
  const people = members.flatMap((member) => [member.name, member.student_id, member.email ?? ""]);
  return [name, `Team ${number}`, ...people].some((text) => text.toLowerCase().includes(sought.toLowerCase()));
}

export function TeamsPage() {
  const { league } = useLeague();
  const { typed, setTyped, settled } = useTypedParam("q");
  const [most, setMost] = useState(TEAMS_AT_ONCE);
  const { read, teams } = useTeams();
  const found = teams?.filter((team) => matches(team, settled));

  const empty = settled ? (
    <EmptyState title="No team matches" />
  ) : (
    <EmptyState title="Nobody has joined yet">
      Give out the words “{league.code}”, or import a roster under “Marks and files”.
    </EmptyState>
  );
  const item = (team: Team) => (
    <Item
      key={team.id}
      title={
        <>
          <Link href={pagePath(league, "teams", team.id)}>
            <strong>{team.name}</strong>
          </Link>
          <TeamBadges team={team} />
        </>
      }
      facts={[`Team ${team.number}`, listed(team.members.map(({ name }) => name)), count(team.versions, "version")]}
    />
  );
  return (
    <>
      <SharedIdsCard />
      <Card title="Teams" aside={found && <span className="muted">{count(found.length, "team")}</span>}>
        <TextField
          label="Search"
          type="search"
          placeholder="Team, name, id or email"
          autoComplete="off"
          value={typed}
          onChange={setTyped}
        />
        <LoadedList what="teams" read={{ ...read, data: found?.slice(0, most) }} empty={empty}>
          {item}
        </LoadedList>
        {found && found.length > most && <Button onClick={() => setMost(most + 2 * TEAMS_AT_ONCE)}>Show more</Button>}
      </Card>
    </>
  );
}
