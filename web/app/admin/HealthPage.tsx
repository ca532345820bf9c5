import { Figures } from "@ui/admin/Figures";
import { Card } from "@ui/basics/Card";
import { Notice } from "@ui/basics/Feedback";
import { moment } from "@ui/text";
import type { ServerHealth } from "@wire";
import { Loaded } from "../shell/Loaded";
import { Heading } from "./Heading";
import { adminReads } from "./reads";

const READ_AGAIN_MS = 5000;

export function HealthPage() {
  const read = adminReads.useHealthQuery(undefined, { pollingInterval: READ_AGAIN_MS });
  // Old figures would say that all is well with a server that is down.
  const data = read.error ? undefined : read.data;
  return (
    <>
      <Heading title="Health">How the server is doing. The figures keep themselves up to date.</Heading>
      <Loaded what="figures" read={{ ...read, data }}>
        {(health) => <Health health={health} />}
      </Loaded>
    </>
  );
}

function Health({ health }: { health: ServerHealth }) {
  const ofSite = [
    { label: "Accounts", value: health.accounts },
    { label: "Games in play", value: health.games_in_play },
    { label: "Database", value: health.database },
    { label: "Nodes", value: health.nodes },
  ];
  const ofNode = [
    { label: "Connections now", value: health.sockets },
    { label: "Moves", value: health.moves },
    { label: "Requests", value: health.requests },
    { label: "Server faults", value: health.failures },
  ];
  return (
    <>
      {health.problems.length === 0 && <Notice>All is well.</Notice>}
      {health.problems.map((problem) => (
        <Notice key={problem} tone="warn">
          {problem}
        </Notice>
      ))}
      <Card title="The whole site">
        <Figures figures={ofSite} />
      </Card>
      <Card
        title={health.nodes > 1 ? "The node that answered" : "This server"}
        aside={<span className="muted small">Since {moment(health.started_at)}</span>}
      >
        <Figures figures={ofNode} />
      </Card>
    </>
  );
}
