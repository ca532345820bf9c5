import { Item } from "@ui/admin/Items";
import { Card } from "@ui/basics/Card";
import { EmptyState } from "@ui/basics/Feedback";
import { Link } from "@ui/basics/Link";
import { moment } from "@ui/text";
import type { Report } from "@wire";
import { request } from "../net/http";
import { ActionButtons } from "./Actions";
import type { Action } from "./action";
import { Heading } from "./Heading";
import { LoadedList } from "./LoadedList";
import { close, removeTitle, unlist } from "./lobbyActions";
import { ManagedName } from "./PlayerItem";
import { ban, rename } from "./playerActions";
import { adminReads } from "./reads";

/** The server stops counting here. */
const MOST_COUNTED = 20;

function dismiss({ id, text }: Report): Action {
  return {
    label: "Dismiss",
    question: `Dismiss the report of “${text}”?`,
    consequence: "It leaves the queue, and nothing else changes. Nobody is told.",
    async run() {
      await request("DELETE", `admin/reports/${id}`);
      return "The report is dismissed.";
    },
  };
}

function remediesFor({ lobby: id, text: name, player }: Report): (Action | null)[] {
  if (!id) return [rename(player), ban(player)];
  const lobby = { id, name };
  const banning = ban(player);
  return [removeTitle(lobby), unlist(lobby), close(lobby), banning && { ...banning, label: "Ban the host" }];
}

function timesOf({ count }: Report): string {
  if (count === 1) return "once";
  return count < MOST_COUNTED ? `${count} times` : `${count} times or more`;
}

function ReportItem({ report }: { report: Report }) {
  const { text, lobby, player, at } = report;
  const reasons = [...new Set(report.reasons)].filter(Boolean);
  const quoted = (
    <strong>
      “<bdi>{text}</bdi>”
    </strong>
  );
  return (
    <Item
      title={lobby ? <Link href={`/lobby/${lobby}`}>{quoted}</Link> : quoted}
      facts={[`${lobby ? "A lobby's title" : "A name"}, reported ${timesOf(report)}`, moment(at)]}
      actions={<ActionButtons actions={[...remediesFor(report), dismiss(report)]} />}
    >
      <p className="item-title small">
        <span className="muted">{lobby ? "Hosted by" : "Used by"}</span> <ManagedName player={player} />
      </p>
      {reasons.map((reason) => (
        <blockquote key={reason}>{reason}</blockquote>
      ))}
    </Item>
  );
}

export function ReportsPage() {
  const read = adminReads.useReportsQuery();
  return (
    <>
      <Heading title="Reports">Names and titles that visitors have reported, oldest first.</Heading>
      <Card>
        <LoadedList
          what="reports"
          read={read}
          empty={
            <EmptyState title="Nothing is waiting">
              Anyone can report a name or a title, from a profile, a lobby, a game or the public list.
            </EmptyState>
          }
        >
          {(report) => <ReportItem key={report.id} report={report} />}
        </LoadedList>
      </Card>
    </>
  );
}
