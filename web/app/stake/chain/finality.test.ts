import { zeroAddress } from "viem";
import { afterEach, expect, test, vi } from "vitest";
import { Contract } from "./Contract";
import { blocksToFinal } from "./finality";
import { Rpc } from "./Rpc";

function contractOn(id: number) {
  const rpc = new Rpc({ request: async () => ({ number: "0x64", hash: "0x01", timestamp: "0x0" }) });
  return new Contract(rpc, { id, contract: zeroAddress, local: false });
}

afterEach(() => vi.useRealTimers());

test("confirmations are the blocks that follow an event", () => {
  const needed = [31_337, 1, 8453, 137, 42_161, 999].map((id) => blocksToFinal(contractOn(id), 100, 100));
  expect(needed).toEqual([0, 3, 30, 128, 240, 12]);
  expect(blocksToFinal(contractOn(1), 100, 103)).toBe(0);
});

test("a chain that is seen to stand still is not waited for", async () => {
  vi.useFakeTimers();
  const contract = contractOn(999);
  await contract.rpc.head();
  vi.advanceTimersByTime(60_000);
  expect(blocksToFinal(contract, 100, 100)).toBe(12);
  await contract.rpc.head();
  expect(blocksToFinal(contract, 100, 100)).toBe(0);
});
