import { Item, Items } from "@ui/admin/Items";
import { Card } from "@ui/basics/Card";
import { Link } from "@ui/basics/Link";
import { count } from "@ui/text";
import { ActionButtons } from "../../admin/Actions";
import { pagePath } from "../paths";
import { useLeague } from "../useLeague";
import { merge } from "./memberActions";
import { type Holder, sharedIds } from "./sharedIds";
import { useTeams } from "./useTeams";

const MOST_SHOWN = 5;

/** A school's system takes one mark for an id, and might take the wrong one of two. */
export function SharedIdsCard() {
  const { teams = [] } = useTeams();
  const shared = sharedIds(teams);
  if (shared.length === 0) return null;
  return (
    <Card title="The same id twice" aside={<span className="muted">{count(shared.length, "id")}</span>}>
      <p className="muted">
        Each of these ids has more than one line in the marks. If the lines are one student, make them one. Otherwise
        open a team, and change the id that is wrong, or separate an account from a line that is someone else's.
      </p>
      <Items label="Shared ids">
        {shared.slice(0, MOST_SHOWN).map((holders) => (
          <SharedId key={holders[0]?.member.id} holders={holders} />
        ))}
      </Items>
      {shared.length > MOST_SHOWN && <p className="muted">The others appear here as you settle these.</p>}
    </Card>
  );
}

function SharedId({ holders }: { holders: Holder[] }) {
  const { league } = useLeague();
  const joined = holders.find(({ member }) => member.account && !member.on_roster);
  const awaited = holders.find(({ member }) => !member.account);
  const action = holders.length === 2 && joined && awaited ? merge(league, joined, awaited) : null;
  return (
    <Item
      title={<strong>{holders[0]?.member.student_id}</strong>}
      facts={[]}
      actions={<ActionButtons actions={[action]} />}
    >
      {holders.map(({ member, team }) => (
        <p key={member.id}>
          {member.name} ({member.account ? member.email : "has not joined"}), in{" "}
          <Link href={pagePath(league, "teams", team.id)}>{team.name}</Link> with {count(team.versions, "version")}
        </p>
      ))}
    </Item>
  );
}
