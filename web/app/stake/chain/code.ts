import { type Hex, toHex } from "viem";
import type { Terms } from "../games";
import { runtime } from "../runtime";

const FEE_DIVISOR = 10n;

type Immutables = Pick<Terms, "owner" | "stake" | "moveSeconds" | "firstBlock">;

/** Whether `code` is exactly what our contract leaves on the chain when deployed with these terms. */
export function isOurCode(code: Hex, { owner, stake, moveSeconds, firstBlock }: Immutables): boolean {
  const immutables = {
    owner: BigInt(owner),
    stake,
    // Computed, so that a copy of our code with a greedier fee does not pass.
    fee: stake / FEE_DIVISOR,
    moveTimeout: BigInt(moveSeconds),
    firstBlock: BigInt(firstBlock),
  };
  let expected = runtime;
  for (const [name, value] of Object.entries(immutables)) {
    expected = expected.replaceAll(`<${name}>`, toHex(value, { size: 32 }).slice(2));
  }
  return code.toLowerCase() === expected;
}
