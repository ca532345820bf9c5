import { Button } from "@ui/basics/Button";
import type { ComponentProps } from "react";
import { type ListRead, LoadedList } from "./LoadedList";

interface PagedRead<T> extends ListRead<{ pages: T[][] }> {
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  fetchNextPage: () => unknown;
}

type PagedListProps<T> = Omit<ComponentProps<typeof LoadedList<T>>, "read"> & {
  read: PagedRead<T>;
  /** On the button for the next page. */
  more?: string;
};

/** A list that comes newest first, a page at a time. */
export function PagedList<T>({ read, more = "Show older", ...list }: PagedListProps<T>) {
  // The last list stays while the next is on its way, but not in place of a failure.
  const data = read.error ? undefined : read.data?.pages.flat();
  return (
    <>
      <LoadedList {...list} read={{ ...read, data }} />
      {data && read.hasNextPage && (
        <Button busy={read.isFetchingNextPage} onClick={() => read.fetchNextPage()}>
          {more}
        </Button>
      )}
    </>
  );
}
