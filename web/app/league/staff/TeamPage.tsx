import { Card } from "@ui/basics/Card";
import type { LeagueMember, Team } from "@wire";
import { Navigate, useNavigate, useParams } from "react-router";
import { ActionButtons } from "../../admin/Actions";
import { Loaded } from "../../shell/Loaded";
import { Members } from "../Members";
import { pagePath } from "../paths";
import { TeamVersions } from "../TeamVersions";
import { rename } from "../teamActions";
import { useLeague } from "../useLeague";
import { useTeam } from "../useTeam";
import { changeId, move, removeMember, separate } from "./memberActions";
import { disqualify, endExtension, extend, reinstate } from "./sanctions";
import { TeamBadges } from "./TeamBadges";
import { useTeams } from "./useTeams";

const ACTIONS = [rename, extend, endExtension, disqualify, reinstate];

/** Any team, as the staff see it. */
export function TeamPage() {
  const { league } = useLeague();
  const read = useTeam(league.code, useParams().team);
  // A team may go with its last member.
  return (
    <Loaded what="team" read={read.error?.code === "not_found" ? { ...read, data: undefined } : read}>
      {(team) => (team.of_staff ? <Navigate replace to={pagePath(league, "settings")} /> : <Details team={team} />)}
    </Loaded>
  );
}

function Details({ team }: { team: Team }) {
  const { league } = useLeague();
  const { teams = [] } = useTeams();
  const navigate = useNavigate();
  const follow = ({ id }: Team) => {
    if (id !== team.id) navigate(pagePath(league, "teams", id));
  };
  const actionsOf = (member: LeagueMember) => [
    changeId(league, member),
    separate(league, member, team, follow),
    move(league, member, team, teams, follow),
    removeMember(league, member),
  ];
  return (
    <div className="columns">
      <div className="stack">
        <Card title={team.name}>
          <div className="row">
            <span className="muted">Team {team.number}</span>
            <TeamBadges team={team} />
          </div>
          {team.disqualified && <p className="verbatim">Reason: {team.disqualified}</p>}
          <div className="row">
            <ActionButtons actions={ACTIONS.map((action) => action(league, team))} />
          </div>
        </Card>
        <Card title="Members">
          <Members team={team} actionsOf={actionsOf} />
        </Card>
      </div>
      <TeamVersions team={team} />
    </div>
  );
}
