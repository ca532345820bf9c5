import { Card } from "@ui/basics/Card";
import { CodeBlock } from "@ui/basics/CodeBlock";
import { count, listed } from "@ui/text";
import type { League, LeagueMember, Team } from "@wire";
import { ActionButtons } from "../admin/Actions";
import type { Action } from "../admin/action";
import { request } from "../net/http";
import { useServerUrl } from "../shell/useServerUrl";
import { useMe } from "../store/store";
import { Members } from "./Members";
import { apiPath, pagePath } from "./paths";
import { leave, rename } from "./teamActions";
import { useLeague } from "./useLeague";

function setStudentId(league: League): Action {
  return {
    label: "Set student id",
    question: "Set your student id?",
    consequence: "It finds you on the class list, if there is one, and stands beside your name in the marks.",
    field: { label: "Student id", hint: "As your school writes it.", maxLength: 80, required: true },
    async run(student_id) {
      await request("POST", apiPath(league, "join"), { student_id });
      return "Your student id is saved.";
    },
  };
}

export function OwnTeamPage({ team }: { team: Team }) {
  const { league } = useLeague();
  const me = useMe();
  const link = `${useServerUrl()}${pagePath(league)}?team=${encodeURIComponent(team.key)}`;
  const room = league.team_size - team.members.length;
  const actionsOf = (member: LeagueMember) =>
    member.account?.id === me?.id ? [setStudentId(league), leave(league, member)] : [];
  return (
    <div className="columns">
      <Card title={team.name} aside={<ActionButtons actions={[rename(league, team)]} />}>
        <Members team={team} actionsOf={actionsOf} />
      </Card>
      <Card title="Invite a teammate">
        {room > 0 ? (
          <>
            <p className="muted">
              There is room for {room} more. Whoever has this link can join your team, read its code and submit for it.
            </p>
            <CodeBlock label="the invitation link">{link}</CodeBlock>
          </>
        ) : (
          <p className="muted">The team is full: this league allows {count(league.team_size, "member")}.</p>
        )}
        <p className="muted small">The league is run by {listed(league.staff.map(({ name }) => name))}.</p>
      </Card>
    </div>
  );
}
