import type { Contract } from "../chain/Contract";
import { kindOf } from "../chain/failures";
import { numbersItsOwnBlocks } from "../chain/networks";

/**
 * A block before which the contract has no events. Its `firstBlock` is Solidity's `block.number`, which on some chains
 * counts another chain's blocks, so it is believed only if there was no contract before it.
 */
export async function findFloor({ rpc, chain, address }: Contract, firstBlock: number, head: number): Promise<number> {
  if (firstBlock === 0 || firstBlock > head) return 0;
  if (numbersItsOwnBlocks(chain.id)) return firstBlock;
  try {
    const codeBefore = await rpc.code(address, firstBlock - 1);
    return codeBefore === "0x" ? firstBlock : 0;
  } catch (cause) {
    if (kindOf(cause) === "throttled") throw cause;
    return 0;
  }
}
