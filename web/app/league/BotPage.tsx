import { Card } from "@ui/basics/Card";
import { CodeBlock } from "@ui/basics/CodeBlock";
import { Notice } from "@ui/basics/Feedback";
import { Link } from "@ui/basics/Link";
import { bringIntoSight } from "@ui/bringIntoSight";
import { Check } from "@ui/league/Check";
import { NO_FIGURE } from "@ui/league/figures";
import type { Team } from "@wire";
import { useState } from "react";
import { useAnnouncement } from "../hooks/usePage";
import { useServerUrl } from "../shell/useServerUrl";
import { pagePath, slugOfLeague } from "./paths";
import { RecordFigures } from "./RecordFigures";
import { StarterCard } from "./StarterCard";
import { TeamVersions } from "./TeamVersions";
import { Uploader } from "./Uploader";
import { useLeague } from "./useLeague";
import { submissionsLeft, whatCounts, whyFrozen } from "./wording";

/** Where a member submits, and sees what came of it. */
export function BotPage({ team }: { team: Team }) {
  const { league } = useLeague();
  const takesEntries = whyFrozen(league, team) === null;
  const isOpen = league.state === "open";
  // Decided on arrival, so that the cards do not change places during the first upload.
  const [needsStarter] = useState(team.entries.length === 0);
  useAnnouncement(whatCounts(league, team));
  return (
    <div className="columns">
      <div className="stack">
        {!isOpen && <StandingCard team={team} />}
        {takesEntries && needsStarter && <StarterCard />}
        <SubmitCard team={team} />
        {takesEntries && !needsStarter && <StarterCard />}
      </div>
      <div className="stack">
        {isOpen && <StandingCard team={team} />}
        <TeamVersions team={team} />
      </div>
    </div>
  );
}

function StandingCard({ team }: { team: Team }) {
  const { league } = useLeague();
  const standing = league.standings.find((it) => it.team === team.id);
  if (!standing) return null;
  const isOpen = league.state === "open";
  // The league and the team are read at different moments, so the ladder's figures come from where Versions has them.
  const playing = isOpen ? team.entries.find(({ id }) => id === team.entry) : undefined;
  const isOutdated = playing && playing.id !== standing.entry;
  const place = isOutdated ? NO_FIGURE : `${standing.rank} of ${league.standings.length}`;
  return (
    <Card
      title={isOpen ? "On the ladder" : "In the final"}
      aside={<Link href={pagePath(league, "standings")}>All teams</Link>}
    >
      <RecordFigures record={playing?.record ?? standing} first={[{ label: "Place", value: place }]} />
    </Card>
  );
}

function SubmitCard({ team }: { team: Team }) {
  const { league } = useLeague();
  const server = useServerUrl();
  const frozen = whyFrozen(league, team);
  const [newest] = team.entries;
  // A teammate's upload must not move the page.
  const [sentHere, setSentHere] = useState<string>();
  return (
    <Card title="Submit">
      {!frozen && <p className="muted">{submissionsLeft(league, team)}</p>}
      {frozen ? (
        <Notice tone="warn">{frozen}</Notice>
      ) : (
        <Uploader label="Drop your bot here" onSent={({ id }) => setSentHere(id)} />
      )}
      {newest && (
        // The key brings it into sight again when the check ends.
        <div key={newest.state} className="stack" ref={newest.id === sentHere ? bringIntoSight : undefined}>
          <Check entry={newest} />
        </div>
      )}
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
