import { CopyButton } from "@ui/basics/CopyButton";
import { PageHeading } from "@ui/basics/PageHeading";
import { titleOf } from "@ui/boards/families";
import { Countdown } from "@ui/league/Countdown";
import { STATE_NAMES } from "@ui/league/figures";
import { useServerUrl } from "../shell/useServerUrl";
import { pagePath } from "./paths";
import { useLeague } from "./useLeague";
import { deadlineOf, leagueName } from "./wording";

export function LeagueHeading() {
  const { league, team, skewMs } = useLeague();
  const link = useServerUrl() + pagePath(league);
  const deadline = deadlineOf(league, team);
  const label = deadline === league.deadline_at ? "Deadline" : "Your extension";
  const countdown = league.state === "open" && deadline !== null && (
    <Countdown label={label} until={deadline} skewMs={skewMs} />
  );
  return (
    <PageHeading
      eyebrow={`${titleOf(league)} · ${STATE_NAMES[league.state]}`}
      title={leagueName(league)}
      actions={countdown}
    >
      <span className="row">
        <span>
          Code: <strong className="league-code">{league.code}</strong>
        </span>
        {league.you_are_staff && (
          <CopyButton small text={link}>
            Copy link
          </CopyButton>
        )}
      </span>
    </PageHeading>
  );
}
