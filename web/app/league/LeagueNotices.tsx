import { Card } from "@ui/basics/Card";
import { Notice, Progress } from "@ui/basics/Feedback";
import { count, duration } from "@ui/text";
import type { FinalProgress } from "@wire";
import { useSearchParams } from "react-router";
import { ActionButtons } from "../admin/Actions";
import { ClassListNotice } from "./ClassListNotice";
import { switchTeam } from "./teamActions";
import { useLeague } from "./useLeague";
import { afterDeadline, changeOfHouse } from "./wording";

/** What everyone in a league must know, on whichever of its pages they are. */
export function LeagueNotices() {
  const { league, team } = useLeague();
  const [params, setParams] = useSearchParams();
  const invitation = params.get("team");
  const join = invitation && invitation !== team?.key && switchTeam(league, invitation, () => setParams({}));
  const timing = afterDeadline(league, team);
  const houseChange = changeOfHouse(league);
  return (
    <>
      <ClassListNotice />
      {join && <Notice action={<ActionButtons actions={[join]} />}>This link invites you to another team.</Notice>}
      {team && team.disqualified !== null && (
        <Notice tone="bad">
          <strong>The staff have disqualified your team.</strong> <span className="verbatim">{team.disqualified}</span>
        </Notice>
      )}
      {league.missing.map((sentence) => (
        <Notice key={sentence} tone="warn">
          {sentence}
        </Notice>
      ))}
      {houseChange && <Notice tone="warn">{houseChange}</Notice>}
      {timing && <Notice>{timing}</Notice>}
      {league.state === "final" && league.final_progress && <FinalCard progress={league.final_progress} />}
    </>
  );
}

function FinalCard({ progress: { done, total, time_left_ms } }: { progress: FinalProgress }) {
  const left = time_left_ms === null ? "" : `, about ${duration(Math.max(time_left_ms, 1000))} left`;
  const label = `${done.toLocaleString("en")} of ${count(total, "match", "matches")} played${left}`;
  return (
    <Card title="The final is being played">
      <Progress label={label} done={done} total={total} />
    </Card>
  );
}
