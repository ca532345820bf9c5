import { Item } from "@ui/admin/Items";
import { Card } from "@ui/basics/Card";
import { EmptyState } from "@ui/basics/Feedback";
import { Link } from "@ui/basics/Link";
import { moment } from "@ui/text";
import type { LogEntry } from "@wire";
import type { ReactNode } from "react";
import { Heading } from "./Heading";
import { deedOf } from "./logWords";
import { PagedList } from "./PagedList";
import { managePath } from "./paths";
import { adminReads } from "./reads";

export function LogPage() {
  return (
    <>
      <Heading title="Log">All that administrators have done, newest first, with the names as they were then.</Heading>
      <Card>
        <Log empty={<EmptyState title="Nothing has been done yet" />} />
      </Card>
    </>
  );
}

/** The whole log, or what concerns one `subject`. */
export function Log({ subject, empty }: { subject?: string; empty: ReactNode }) {
  const read = adminReads.useLogInfiniteQuery(subject ?? null);
  return (
    <PagedList what="log" read={read} empty={empty}>
      {(entry) => <Entry key={entry.id} entry={entry} />}
    </PagedList>
  );
}

function Entry({ entry }: { entry: LogEntry }) {
  const { actor, actor_name, at } = entry;
  const { before, subject, href, after } = deedOf(entry);
  const who = actor ? (
    <Link href={managePath(actor)}>
      <bdi>{actor_name}</bdi>
    </Link>
  ) : (
    "The operator"
  );
  const what = <bdi>{subject}</bdi>;
  return (
    <Item
      title={
        <p>
          <strong>{who}</strong> {before} {href ? <Link href={href}>{what}</Link> : what}
          {after}
        </p>
      }
      facts={[moment(at), !actor && "At the command line"]}
    />
  );
}
