import { Items } from "@ui/admin/Items";
import { capitalised } from "@ui/text";
import type { ReactNode } from "react";
import { Loaded } from "../shell/Loaded";

export interface ListRead<Data> {
  data?: Data;
  error?: { message?: string };
  refetch: () => unknown;
}

interface LoadedListProps<T> {
  /** Such as "players". */
  what: string;
  read: ListRead<T[]>;
  empty: ReactNode;
  children: (item: T) => ReactNode;
}

/** Shows a wait, a failure, that there is nothing, or each item. */
export function LoadedList<T>({ what, read, empty, children }: LoadedListProps<T>) {
  return (
    <Loaded what={what} read={read}>
      {(items) => (items.length === 0 ? empty : <Items label={capitalised(what)}>{items.map(children)}</Items>)}
    </Loaded>
  );
}
