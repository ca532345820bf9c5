// When a block can be relied on. A chain may replace its latest blocks with others.
import type { Contract } from "./Contract";
import { confirmationsOn } from "./networks";

/** Some chains make blocks only on demand, and would never confirm the last one. */
const STANDSTILL_MS = 60_000;

/** How many more blocks make `block` final, now that the chain is at `head`. */
export function blocksToFinal({ rpc, chain }: Contract, block: number, head: number): number {
  if (rpc.standstillMs >= STANDSTILL_MS) return 0;
  return Math.max(block + confirmationsOn(chain.id) - head, 0);
}
