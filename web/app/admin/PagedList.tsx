import { Items } from "@ui/admin/Items";
import { Button } from "@ui/basics/Button";
import { capitalised } from "@ui/text";
import type { ReactNode } from "react";
import { Loaded } from "../shell/Loaded";

interface PagedListProps<T> {
  /** Such as "players". */
  what: string;
  read: {
    data?: { pages: T[][] };
    error?: { message?: string };
    refetch: () => unknown;
    hasNextPage: boolean;
    isFetchingNextPage: boolean;
    fetchNextPage: () => unknown;
  };
  empty: ReactNode;
  children: (item: T) => ReactNode;
}

/** A list that comes newest first, a page at a time. */
export function PagedList<T>({ what, read, empty, children }: PagedListProps<T>) {
  // The last list stays while the next is on its way, but not in place of a failure.
  const data = read.error ? undefined : read.data?.pages.flat();
  return (
    <>
      <Loaded what={what} read={{ ...read, data }}>
        {(items) => (items.length === 0 ? empty : <Items label={capitalised(what)}>{items.map(children)}</Items>)}
      </Loaded>
      {data && read.hasNextPage && (
        <Button busy={read.isFetchingNextPage} onClick={() => read.fetchNextPage()}>
          Show older
        </Button>
      )}
    </>
  );
}
