import { Card } from "@ui/basics/Card";
import { CodeBlock } from "@ui/basics/CodeBlock";
import { Notice } from "@ui/basics/Feedback";
import { Link } from "@ui/basics/Link";
import { Check } from "@ui/league/Check";
import { count } from "@ui/text";
import type { Team } from "@wire";
import { useAnnouncement } from "../hooks/usePage";
import { useServerUrl } from "../shell/useServerUrl";
import { pagePath, slugOfLeague } from "./paths";
import { RecordFigures } from "./RecordFigures";
import { StarterCard } from "./StarterCard";
import { TeamVersions } from "./TeamVersions";
import { Uploader } from "./Uploader";
import { useLeague } from "./useLeague";
import { whatCounts, whyFrozen } from "./wording";

/** Where a member submits, and sees what came of it. */
export function BotPage({ team }: { team: Team }) {
  const { league } = useLeague();
  const standing = league.standings.find((it) => it.team === team.id);
  useAnnouncement(whatCounts(league, team));
  return (
    <div className="columns">
      <div className="stack">
        <SubmitCard team={team} />
        <StarterCard />
      </div>
      <div className="stack">
        {standing && (
          <Card
            title={league.state === "open" ? "On the ladder" : "In the final"}
            aside={<Link href={pagePath(league, "standings")}>All teams</Link>}
          >
            <RecordFigures
              record={standing}
              first={[{ label: "Place", value: `${standing.rank} of ${league.standings.length}` }]}
            />
          </Card>
        )}
        <TeamVersions team={team} />
      </div>
    </div>
  );
}

function SubmitCard({ team }: { team: Team }) {
  const { league } = useLeague();
  const server = useServerUrl();
  const frozen = whyFrozen(league, team);
  const [newest] = team.entries;
  const quota = <span className="muted small">{count(team.submissions_left, "submission")} left for now</span>;
  return (
    <Card title="Submit" aside={!frozen && quota}>
      {frozen ? <Notice tone="warn">{frozen}</Notice> : <Uploader label="Drop your bot here" />}
      {newest && <Check entry={newest} />}
      {!frozen && (
        <>
          <p className="muted small">
            Hidden files, <code>node_modules</code> and virtual environments are left out of a folder. You can also
            submit from a terminal, which asks for your email address and password, or takes <code>--token</code>:
          </p>
          <CodeBlock shell label="the submit command">
            {`parlor submit ${slugOfLeague(league)} PATH --server ${server}`}
          </CodeBlock>
        </>
      )}
    </Card>
  );
}
