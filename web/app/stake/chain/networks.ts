// What differs from one chain to another, by EIP-155 id.

const DEVELOPMENT_CHAINS = [31_337, 1337];
const ETHEREUM_CHAINS = [1, 11_155_111, 560_048];
const OP_CHAINS = [10, 8453];
const POLYGON = 137;
const ARBITRUM_ONE = 42_161;

/** In blocks, and deeper than the confirmations of any chain. */
export const DEEPEST_REORGANISATION = 256;

/** A chain on somebody's own machine, where requests cost nothing. */
export const isDevelopment = (id: number) => DEVELOPMENT_CHAINS.includes(id);

/** How many blocks must follow an event before it is believed. On public chains the command line waits for as many. */
export function confirmationsOn(id: number): number {
  // It makes a block only for a transaction, so none would follow.
  if (isDevelopment(id)) return 0;
  if (ETHEREUM_CHAINS.includes(id)) return 3;
  if (OP_CHAINS.includes(id)) return 30;
  if (id === POLYGON) return 128;
  if (id === ARBITRUM_ONE) return 240;
  return 12;
}

/** Whether Solidity's `block.number` is known to be the chain's own. On Arbitrum it is Ethereum's. */
export const numbersItsOwnBlocks = (id: number) => [...ETHEREUM_CHAINS, ...OP_CHAINS, POLYGON].includes(id);
