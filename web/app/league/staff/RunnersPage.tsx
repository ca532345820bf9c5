import { Item } from "@ui/admin/Items";
import { Badge } from "@ui/basics/Badge";
import { Card } from "@ui/basics/Card";
import { EmptyState } from "@ui/basics/Feedback";
import { LANGUAGE_NAMES } from "@ui/league/figures";
import { count, listed, moment } from "@ui/text";
import type { JobKind, LeagueRunner, StuckJob } from "@wire";
import { ActionButtons } from "../../admin/Actions";
import { LoadedList } from "../../admin/LoadedList";
import { useServerUrl } from "../../shell/useServerUrl";
import { leagueReads } from "../reads";
import { useLeague } from "../useLeague";
import { usePolling } from "../usePolling";
import { addRunner, drop, retry, revoke } from "./runnerActions";

const JOB_NAMES: Record<JobKind, string> = {
  check: "A check",
  visit: "A game in a lobby",
  challenge: "A challenge",
  final: "Games of the final",
  ladder: "Games of the ladder",
  unknown: "A job",
};

export function RunnersPage() {
  const { league } = useLeague();
  const server = useServerUrl();
  const polling = usePolling();
  const runners = leagueReads.useRunnersQuery(league.code, polling);
  const jobs = leagueReads.useStuckJobsQuery(league.code, polling);
  const noRunners = <EmptyState title="No runners">Nothing is checked or played until there is one.</EmptyState>;
  const noJobs = <EmptyState title="Nothing is stuck">A job that keeps failing is set aside here.</EmptyState>;
  return (
    <div className="columns">
      <Card title="Runners" aside={<ActionButtons actions={[addRunner(league, server)]} />}>
        <p className="muted">They build the entries and play the games: {count(league.jobs, "job")} just now.</p>
        <LoadedList what="runners" read={runners} empty={noRunners}>
          {(runner) => <RunnerItem key={runner.id} runner={runner} />}
        </LoadedList>
      </Card>
      <Card title="Stuck jobs">
        <LoadedList what="stuck jobs" read={jobs} empty={noJobs}>
          {(job) => <JobItem key={job.id} job={job} />}
        </LoadedList>
      </Card>
    </div>
  );
}

function RunnerItem({ runner }: { runner: LeagueRunner }) {
  const { league } = useLeague();
  const { name, local, at_work, seen_at, languages } = runner;
  return (
    <Item
      title={
        <>
          <strong>{name || "Unnamed"}</strong>
          <Badge tone={at_work ? "good" : "warn"}>{at_work ? "At work" : "Not running"}</Badge>
          {local && <Badge>The server's own</Badge>}
        </>
      }
      facts={[
        seen_at === null ? "Never seen" : `Last seen ${moment(seen_at)}`,
        listed(languages.map((language) => LANGUAGE_NAMES[language])),
      ]}
      actions={!local && <ActionButtons actions={[revoke(league, runner)]} />}
    />
  );
}

function JobItem({ job }: { job: StuckJob }) {
  const { league } = useLeague();
  return (
    <Item
      title={<strong>{JOB_NAMES[job.kind]}</strong>}
      facts={[listed(job.entries)]}
      actions={<ActionButtons actions={[retry(league, job), drop(league, job)]} />}
    >
      <blockquote className="verbatim">{job.problem}</blockquote>
    </Item>
  );
}
