import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { parseEther as ether, zeroAddress } from "viem";
import { alice, assertGains, bob, Contract, CREATOR_WINS, call, carol, DRAW, OPPONENT_WINS, owner } from "./chain.ts";

describe("exact balances", () => {
  const endings = [
    { name: "the creator wins", cells: CREATOR_WINS, late: false, gains: ["0.8", "-1"] },
    { name: "the opponent wins", cells: OPPONENT_WINS, late: false, gains: ["-1", "0.8"] },
    { name: "the ninth move wins", cells: [0, 1, 2, 3, 4, 5, 7, 6, 8], late: false, gains: ["0.8", "-1"] },
    { name: "a draw", cells: DRAW, late: false, gains: ["-0.1", "-0.1"] },
    { name: "the creator runs out of time", cells: [], late: true, gains: ["-1", "0.8"] },
    { name: "the opponent runs out of time", cells: [4, 0, 8], late: true, gains: ["0.8", "-1"] },
  ] as const;

  for (const { name, cells, late, gains } of endings) {
    test(name, async () => {
      const contract = await Contract.deploy();
      await assertGains(
        [
          [alice, ether(gains[0])],
          [bob, ether(gains[1])],
          [carol, 0n],
          [owner, ether("0.2")],
          [contract.address, 0n],
        ],
        async () => {
          await contract.game(alice, bob, [...cells]);
          if (late) {
            await contract.skipToDeadline(alice, 1);
            await contract.send(carol, call("claimWin", alice));
          }
          assert.equal(await contract.read("balanceOfContract"), ether("0.2"));
          await contract.send(owner, call("withdrawFees", owner));
        },
      );
    });
  }

  test("a cancel refunds everything", async () => {
    const contract = await Contract.deploy();
    await assertGains([[alice, -ether("1")]], () => contract.send(alice, call("createGame", "O"), ether("1")));
    await assertGains([[alice, ether("1")]], () => contract.send(alice, call("cancelGame")));
    assert.equal(await contract.read("balanceOfContract"), 0n);
    await contract.refuses("NothingToWithdraw", owner, call("withdrawFees", owner));
  });

  test("a stake that ten does not divide strands no wei", async () => {
    const contract = await Contract.deploy(19n, 60n);
    await assertGains(
      [
        [alice, 17n],
        [bob, -19n],
      ],
      () => contract.game(alice, bob, CREATOR_WINS),
    );
    await assertGains(
      [
        [alice, -1n],
        [bob, -1n],
      ],
      () => contract.game(alice, bob, DRAW),
    );
    assert.deepEqual([await contract.read("fees"), await contract.read("balanceOfContract")], [4n, 4n]);
  });

  test("the owner can take the fees and nothing else", async () => {
    const contract = await Contract.deploy();
    await contract.game(alice, bob, DRAW);
    await contract.game(bob, carol, [4]);
    await contract.refuses("NotOwner", alice, call("withdrawFees", alice));
    await contract.refuses("ZeroAddress", owner, call("withdrawFees", zeroAddress));
    await contract.refuses("PaymentRejected", owner, call("withdrawFees", contract.address));
    await assertGains([[carol, ether("0.2")]], () => contract.send(owner, call("withdrawFees", carol)));
    await contract.refuses("NothingToWithdraw", owner, call("withdrawFees", owner));
    await contract.refuses("NothingToWithdraw", owner, call("withdraw", owner));
    await contract.refuses("NotAPlayer", owner, call("play", bob, 0));
    await contract.refuses("TimeIsNotUp", owner, call("claimWin", bob));
    assert.equal(await contract.read("balanceOfContract"), ether("2"));
  });

  test("ether sent outside a game is refused", async () => {
    const contract = await Contract.deploy();
    await contract.game(alice, bob);
    await contract.refuses("unnamed", alice, "0x", ether("1"));
    await contract.refuses("unnamed", alice, call("play", alice, 0), 1n);
  });
});
