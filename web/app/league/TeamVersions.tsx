import { LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { Versions } from "@ui/league/Versions";
import type { Entry, Team } from "@wire";
import { ActionButtons } from "../admin/Actions";
import { pagePath } from "./paths";
import { chooseVersion } from "./teamActions";
import { useLeague } from "./useLeague";
import { whatCounts, whyFrozen } from "./wording";

/** Says which version counts, and lists them all. */
export function TeamVersions({ team }: { team: Team }) {
  const { league, seats } = useLeague();
  // The staff may put a slip right until the final begins.
  const mayChoose = whyFrozen(league, team) === null || (league.you_are_staff && league.state === "open");
  const hrefOf = ({ id }: Entry) => pagePath(league, "entry", id);
  const actionsOf = (entry: Entry) =>
    entry.state === "ready" && (
      <>
        {mayChoose && entry.id !== team.entry && <ActionButtons actions={[chooseVersion(league, team, entry)]} />}
        <LinkButton small href={hrefOf(entry)} aria-label={`Games of version ${entry.version}`}>
          Games
        </LinkButton>
      </>
    );
  return (
    <Card title="Versions">
      <p className="league-verdict">{whatCounts(league, team)}</p>
      {team.entries.length > 0 && (
        <Versions team={team} opponents={league.opponents} isSolo={seats === 1} hrefOf={hrefOf} actionsOf={actionsOf} />
      )}
    </Card>
  );
}
