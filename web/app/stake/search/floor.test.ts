import { zeroAddress } from "viem";
import { expect, test } from "vitest";
import { Contract } from "../chain/Contract";
import { Rpc } from "../chain/Rpc";
import { findFloor } from "./floor";

const UNKNOWN_CHAIN = 999;

function floorWhere(codeBefore: () => Promise<string>, firstBlock: number) {
  const rpc = new Rpc({ request: codeBefore });
  const contract = new Contract(rpc, { id: UNKNOWN_CHAIN, contract: zeroAddress, local: false });
  return findFloor(contract, firstBlock, 1000);
}

test("the contract's first block is believed only if there was no contract before it", async () => {
  const none = async () => "0x";
  const ours = async () => "0x6080";
  const pruned = () => Promise.reject(new Error("missing trie node"));
  expect(await floorWhere(none, 500)).toBe(500);
  expect(await floorWhere(none, 20_000_000)).toBe(0);
  expect(await floorWhere(ours, 500)).toBe(0);
  expect(await floorWhere(pruned, 500)).toBe(0);
});
