import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { parseEther as ether, zeroAddress } from "viem";
import { alice, assertGains, bob, Contract, CREATOR_WINS, call, carol, DRAW, events, mine } from "./chain.ts";
import { Puppet } from "./puppet.ts";

describe("a recipient that will not take ether", () => {
  for (const manner of ["Reject", "BurnGas", "RevertAtLength"] as const) {
    test(`${manner}: is credited, and neither blocks nor overcharges the other player`, async () => {
      const contract = await Contract.deploy();
      const puppet = await Puppet.deploy(contract, manner);
      await assertGains(
        [
          [alice, -ether("0.1")],
          [puppet.address, 0n],
        ],
        async () => {
          const last = (await contract.game(alice, puppet, DRAW)).at(-1);
          assert.ok(last && last.gasUsed < 150_000n, `the last move took ${last?.gasUsed} gas`);
          assert.deepEqual(events(last).at(-1), ["Credited", { player: puppet.address, amount: ether("0.9") }]);
        },
      );
      await contract.refuses("PaymentRejected", puppet, call("withdraw", puppet.address));
      await contract.refuses("ZeroAddress", puppet, call("withdraw", zeroAddress));
      await contract.refuses("NothingToWithdraw", alice, call("withdraw", alice));
      await assertGains([[carol, ether("0.9")]], async () => {
        const withdrawn = { player: puppet.address, to: carol, amount: ether("0.9") };
        assert.deepEqual(events(await contract.send(puppet, call("withdraw", carol))), [["Withdrawn", withdrawn]]);
      });
      await contract.refuses("NothingToWithdraw", puppet, call("withdraw", carol));
    });
  }

  test("adds up its credits from a win, a timeout and a cancel", async () => {
    const contract = await Contract.deploy();
    const puppet = await Puppet.deploy(contract, "Reject");
    await contract.game(puppet, bob, CREATOR_WINS);
    await contract.game(alice, puppet);
    await contract.skipToDeadline(alice, 1);
    await contract.send(alice, call("claimWin", alice));
    await contract.send(puppet, call("createGame", "X"), ether("1"));
    await contract.send(puppet, call("cancelGame"));
    await puppet.behave("Accept");
    await assertGains([[puppet.address, ether("4.6")]], () => contract.send(puppet, call("withdraw", puppet.address)));
    assert.equal(await contract.read("balanceOfContract"), ether("0.4"));
  });
});

test("too little gas from a caller cannot turn a willing recipient's prize into a credit", async () => {
  const contract = await Contract.deploy();
  const puppet = await Puppet.deploy(contract, "Reenter", call("cancelGame"));
  await contract.game(alice, puppet);
  await contract.skipToDeadline(alice, 1);
  await assertGains([[puppet.address, ether("1.8")]], async () => {
    for (let gas = 50_000n; gas < 150_000n; gas += 1_000n) {
      const receipt = await mine({ from: alice, to: contract.address, data: call("claimWin", alice), gas });
      if (receipt.status === "success") break;
    }
  });
});

describe("a recipient that calls back is paid once", () => {
  type Payment = (contract: Contract, puppet: Puppet) => Promise<unknown>;
  const cases: [string, string, (puppet: Puppet) => `0x${string}`, Payment][] = [
    ["winning again", "1.8", (p) => call("play", p.address, 5), (c, p) => c.game(p, bob, CREATOR_WINS)],
    ["cancelling a drawn game", "0.9", () => call("cancelGame"), (c, p) => c.game(p, bob, DRAW)],
    ["withdrawing what is being paid", "0.9", (p) => call("withdraw", p.address), (c, p) => c.game(bob, p, DRAW)],
    [
      "claiming again",
      "1.8",
      () => call("claimWin", bob),
      async (contract, puppet) => {
        await contract.game(bob, puppet);
        await contract.skipToDeadline(bob, 1);
        await contract.send(puppet, call("claimWin", bob));
      },
    ],
    [
      "cancelling again",
      "1",
      () => call("cancelGame"),
      async (contract, puppet) => {
        await contract.send(puppet, call("createGame", "X"), ether("1"));
        await contract.send(puppet, call("cancelGame"));
      },
    ],
    [
      "withdrawing again",
      "1.8",
      (puppet) => call("withdraw", puppet.address),
      async (contract, puppet) => {
        await puppet.behave("Reject");
        await contract.game(puppet, bob, CREATOR_WINS);
        await puppet.behave("Reenter", call("withdraw", puppet.address));
        await contract.send(puppet, call("withdraw", puppet.address));
      },
    ],
  ];

  for (const [name, due, callback, payment] of cases) {
    test(name, async () => {
      const contract = await Contract.deploy();
      // Other people's stakes, so that a second payment would not fail for want of ether.
      await contract.game(alice, carol);
      const puppet = await Puppet.deploy(contract, "Accept");
      await puppet.behave("Reenter", callback(puppet));
      await assertGains([[puppet.address, ether(due)]], () => payment(contract, puppet));
      assert.deepEqual(await puppet.reentries(), { made: 1, allowed: 0 });
      assert.equal(await contract.read("balanceOfContract"), ether("2") + (await contract.read("fees")));
    });
  }
});
