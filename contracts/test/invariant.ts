// A seeded walk of transactions, sensible and not, by accounts and hostile contracts. FUZZ_SEED and FUZZ_STEPS vary it.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import type { Address, Hex } from "viem";
import { addressOf, alice, bob, Contract, call, chain, dave, outcome, owner, type Sender, wealth } from "./chain.ts";
import { add, Model } from "./model.ts";
import { MANNERS, Puppet } from "./puppet.ts";

const SEED = process.env.FUZZ_SEED ?? "1";
const STEPS = Number(process.env.FUZZ_STEPS ?? 1000);
/** Not a multiple of ten, so that rounding would show. */
const STAKE = 10n ** 18n + 7n;
const TIMEOUT = 1000;

let draws = 0;
const below = (bound: number) => createHash("sha256").update(`${SEED} ${draws++}`).digest().readUInt32BE() % bound;
const pick = <T>(items: readonly T[]) => items[below(items.length)] as T;
const sum = (amounts: bigint[]) => amounts.reduce((total, amount) => total + amount, 0n);

interface Step {
  sender: Sender;
  data: Hex;
  value?: bigint;
  expected: string;
}

/** Chooses a transaction and applies it to the model. */
function nextStep(model: Model, senders: Sender[]): Step {
  const sender = pick(senders);
  const [from, other] = [addressOf(sender), addressOf(pick(senders))];
  const value = below(10) ? STAKE : STAKE + pick([-1n, 1n, STAKE, -STAKE]);
  const started = [...model.games].filter(([, game]) => !game.over && game.players.length === 2);
  if (started.length > 0 && below(2)) {
    const [creator, { players, cells, deadline }] = pick(started);
    if (model.now > deadline && below(3))
      return { sender, data: call("claimWin", creator), expected: model.claim(creator) };
    const mover = senders.find((sender) => addressOf(sender) === players[cells.length % 2]) ?? sender;
    const cell = pick([0, 1, 2, 3, 4, 5, 6, 7, 8].filter((cell) => !cells.includes(cell)));
    return { sender: mover, data: call("play", creator, cell), expected: model.play(addressOf(mover), creator, cell) };
  }
  const cell = below(10);
  const join = () => ({ data: call("joinGame", other), value, expected: model.join(from, other, value) });
  const create = () => ({ data: call("createGame", pick(["X", "O"])), value, expected: model.create(from, value) });
  const action = pick([
    create,
    create,
    join,
    join,
    () => ({ data: call("play", other, cell), expected: model.play(from, other, cell) }),
    () => ({ data: call("claimWin", other), expected: model.claim(other) }),
    () => ({ data: call("cancelGame"), expected: model.cancel(from) }),
    () => ({ data: call("withdraw", other), expected: model.withdraw(from, other) }),
    () => ({ data: call("withdrawFees", other), expected: model.withdrawFees(from, other) }),
  ]);
  return { sender, ...action() };
}

/** The invariant, from the contract's own state alone; and that state against the model. */
async function assertSolvent(contract: Contract, model: Model, players: Address[]): Promise<void> {
  const [balance, fees, credits, games] = await Promise.all([
    chain.getBalance({ address: contract.address }),
    contract.read("fees"),
    Promise.all(players.map((player) => contract.read("credits", player))),
    Promise.all(players.map((player) => contract.read<[Address, number, number, number]>("games", player))),
  ]);
  // State 1 is open and 2 is playing, which is also how many stakes each holds.
  const liveStakes = sum(games.map(([, , , state]) => (state <= 2 ? BigInt(state) * STAKE : 0n)));
  assert.equal(balance, liveStakes + sum(credits) + fees);
  assert.deepEqual([fees, credits], [model.fees, players.map((player) => model.credits.get(player) ?? 0n)]);
}

test(`the balance is always live stakes plus credits plus fees (seed ${SEED}, ${STEPS} steps)`, async (t) => {
  const contract = await Contract.deploy(STAKE, BigInt(TIMEOUT));
  const puppets = [await Puppet.deploy(contract, "Accept"), await Puppet.deploy(contract, "Accept")];
  const senders = [owner, alice, bob, ...puppets];
  const players = senders.map(addressOf);
  const model = new Model(owner, STAKE, TIMEOUT);
  const everyone = [...players, dave];
  const before = await Promise.all(everyone.map(wealth));
  const staked = new Map<Address, bigint>();
  const outcomes = new Set<string>();

  for (let step = 0; step < STEPS; step++) {
    if (below(25) === 0) {
      const [puppet, manner] = [pick(puppets), pick(MANNERS)];
      await puppet.behave(manner, call("withdrawFees", puppet.address));
      model.rejecting[manner === "Accept" || manner === "Reenter" ? "delete" : "add"](puppet.address);
    }
    model.now = Number((await chain.getBlock()).timestamp) + (below(70) === 0 ? TIMEOUT - below(8) : 1);
    await chain.setNextBlockTimestamp({ timestamp: BigInt(model.now) });
    const { sender, data, value = 0n, expected } = nextStep(model, senders);
    assert.equal(await outcome(await contract.attempt(sender, data, value)), expected, `step ${step}: ${data}`);
    if (expected === "ok") add(staked, typeof sender === "string" ? sender : dave, value);
    outcomes.add(expected);
    await assertSolvent(contract, model, players);
  }

  const due = everyone.map(
    (who, index) => (before[index] ?? 0n) + (model.received.get(who) ?? 0n) - (staked.get(who) ?? 0n),
  );
  assert.deepEqual(await Promise.all(everyone.map(wealth)), due);
  assert.deepEqual(new Set(model.endings), new Set(["win", "draw", "timeout", "cancel"]));
  t.diagnostic(`${model.endings.length} games ended; outcomes: ${[...outcomes].sort().join(" ")}`);
});
