import { Button, LinkButton } from "@ui/basics/Button";
import { EmptyState, Notice, Spinner } from "@ui/basics/Feedback";
import type { ReactNode } from "react";

interface LoadedProps<T> {
  read: { data?: T; error?: { code?: string; message?: string }; refetch: () => unknown };
  /** Such as "game". */
  what: string;
  /** It is all that the page has, so a failure takes the page over. */
  page?: boolean;
  children: (data: T) => ReactNode;
}

/** Shows a wait, a failure with a way on, or what was read. */
export function Loaded<T>({ read: { data, error, refetch }, what, page, children }: LoadedProps<T>) {
  if (data !== undefined) return children(data);
  if (!error) return <Spinner>Loading the {what}…</Spinner>;
  const retry = <Button onClick={() => refetch()}>Try again</Button>;
  if (!page)
    return (
      <Notice tone="bad" action={retry}>
        {error.message}
      </Notice>
    );
  const missing = error.code === "not_found";
  return (
    <EmptyState
      page
      title={missing ? `There is no such ${what}` : `The ${what} did not load`}
      action={
        missing ? (
          <LinkButton href="/" variant="primary">
            Back to the games
          </LinkButton>
        ) : (
          retry
        )
      }
    >
      {error.message}
    </EmptyState>
  );
}
