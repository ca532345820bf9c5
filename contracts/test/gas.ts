import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { TransactionReceipt } from "viem";
import { alice, bob, Contract, CREATOR_WINS, call, carol, DRAW, deployment, owner } from "./chain.ts";

const total = (receipts: (TransactionReceipt | undefined)[]) =>
  receipts.reduce((sum, receipt) => sum + (receipt?.gasUsed ?? assert.fail("no such transaction")), 0n);

test("a five-move game costs at most 270,000 gas, and the manual's table is current", async () => {
  // The first game on a contract is its dearest, since it writes to storage that is still zero.
  const contract = await Contract.deploy();
  const first = await contract.game(alice, bob, CREATOR_WINS);
  const second = await contract.game(alice, bob, CREATOR_WINS);
  const drawn = await contract.game(alice, bob, DRAW);
  await contract.game(alice, bob);
  await contract.skipToDeadline(alice, 1);
  const claim = await contract.send(bob, call("claimWin", alice));
  await contract.send(carol, call("createGame", "X"), await contract.read("stake"));

  const rows = Object.entries({
    Deploy: [await deployment(0n, 0n)],
    "Create, an address's first game": [first[0]],
    "Create, a later game": [second[0]],
    Join: [first[1]],
    "First move": [first[2]],
    "Fourth move": [first[5]],
    "Winning fifth move, paid out": [second[6]],
    "Drawing move, paid out": [drawn[10]],
    "Claim a win on time": [claim],
    Cancel: [await contract.send(carol, call("cancelGame"))],
    "Withdraw fees": [await contract.send(owner, call("withdrawFees", owner))],
    "A five-move game, the contract's first": first,
    "A five-move game, the creator's second": second,
  }).map(([name, receipts]) => `| ${name} | ${total(receipts).toLocaleString("en")} |`);
  const table = rows.join("\n");
  console.log(table);

  assert.ok(total(first) <= 270_000n);
  const manual = readFileSync(new URL("../../docs/stakes.md", import.meta.url), "utf8").replaceAll("\r\n", "\n");
  assert.ok(manual.includes(table), "copy the table above into docs/stakes.md");
});
