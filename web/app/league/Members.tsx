import { Item, Items } from "@ui/admin/Items";
import { Badge } from "@ui/basics/Badge";
import type { LeagueMember, Team } from "@wire";
import { ActionButtons } from "../admin/Actions";
import type { Action } from "../admin/action";

interface MembersProps {
  team: Team;
  actionsOf: (member: LeagueMember) => (Action | null)[];
}

export function Members({ team, actionsOf }: MembersProps) {
  if (team.members.length === 0) return <p className="muted">This team has no members.</p>;
  const item = (member: LeagueMember) => (
    <Item
      key={member.id}
      title={
        <>
          <strong>{member.name}</strong>
          {!member.account && <Badge>Has not joined</Badge>}
        </>
      }
      facts={[member.student_id && `Student id ${member.student_id}`, member.email]}
      actions={<ActionButtons actions={actionsOf(member)} />}
    />
  );
  return <Items label="Members">{team.members.map(item)}</Items>;
}
