// The address of one game. The contract knows a game only by its creator, whose next game takes its place.
import { type Address, getAddress, type Hash, isAddress, isHash } from "viem";

export interface GameLink {
  creator: Address;
  /** The transaction that created the game. Unlike a block's number, it survives a reorganisation. */
  tx?: Hash;
  /** The block in which the game ended, which spares a search. */
  end?: number;
}

export function pathOf({ creator, tx, end }: GameLink): string {
  const query = new URLSearchParams({ game: creator });
  if (tx) query.set("tx", tx);
  if (end !== undefined) query.set("end", String(end));
  return `/stake?${query}`;
}

/** The query of a link that may have come through a message, which escapes `&` or runs on into the sentence's end. */
export function queryOf(search: string): URLSearchParams {
  return new URLSearchParams(search.replaceAll("&amp;", "&").replace(/(?:[.,;:!?)\]']|%20|%22|%3E)+$/i, ""));
}

/** Null for a damaged link, which must not fall back on the creator's latest game. */
export function parseLink(query: URLSearchParams): GameLink | null {
  const creator = query.get("game") ?? "";
  const tx = query.get("tx") ?? undefined;
  const end = query.get("end") ?? undefined;
  if (!isAddress(creator)) return null;
  if (tx !== undefined && !isHash(tx)) return null;
  if (end !== undefined && !/^\d{1,15}$/.test(end)) return null;
  return { creator: getAddress(creator), tx, end: end === undefined ? undefined : Number(end) };
}
