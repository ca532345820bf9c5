import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { parseEther as ether, zeroAddress } from "viem";
import {
  alice,
  bob,
  Contract,
  CREATOR_WINS,
  call,
  carol,
  chain,
  DRAW,
  deployment,
  events,
  OPPONENT_WINS,
  outcome,
  owner,
} from "./chain.ts";

const STAKE = ether("1");
const DAY = 86_400;

describe("terms", () => {
  test("default to 1 ether and a day", async () => {
    const contract = await Contract.deploy();
    const terms = await Promise.all(["owner", "stake", "fee", "moveTimeout"].map((name) => contract.read(name)));
    assert.deepEqual(terms, [owner, STAKE, ether("0.1"), BigInt(DAY)]);
  });

  test("are bounded", async () => {
    assert.equal(await outcome(await deployment(2n ** 128n, 60n)), "InvalidTerms");
    assert.equal(await outcome(await deployment(1n, BigInt(365 * DAY + 1))), "InvalidTerms");
    assert.equal(await outcome(await deployment(2n ** 128n - 1n, BigInt(365 * DAY))), "ok");
  });
});

describe("named errors", () => {
  test("creating", async () => {
    const contract = await Contract.deploy();
    for (const amount of [0n, STAKE - 1n, STAKE + 1n]) {
      await contract.refuses("WrongAmount", alice, call("createGame", "X"), amount);
    }
    for (const mark of ["", "0", "XO", "X ", "×"]) {
      await contract.refuses("InvalidMark", alice, call("createGame", mark), STAKE);
    }
    await contract.send(alice, call("createGame", "X"), STAKE);
    await contract.refuses("GameStillLive", alice, call("createGame", "O"), STAKE);
    await contract.send(bob, call("joinGame", alice), STAKE);
    await contract.refuses("GameStillLive", alice, call("createGame", "O"), STAKE);
  });

  test("a missing game, and then an open one", async () => {
    const contract = await Contract.deploy();
    await contract.refuses("NoSuchGame", bob, call("joinGame", alice), STAKE);
    const moves = [call("play", alice, 0), call("claimWin", alice)];
    for (const data of [...moves, call("cancelGame")]) await contract.refuses("NoSuchGame", alice, data);
    await contract.send(alice, call("createGame", "X"), STAKE);
    for (const data of moves) await contract.refuses("GameNotStarted", alice, data);
    await contract.refuses("OwnGame", alice, call("joinGame", alice), STAKE);
    await contract.refuses("WrongAmount", bob, call("joinGame", alice), STAKE - 1n);
    await contract.refuses("WrongAmount", bob, call("joinGame", alice), STAKE + 1n);
  });

  test("a started game", async () => {
    const contract = await Contract.deploy();
    await contract.game(alice, bob);
    await contract.refuses("GameAlreadyStarted", carol, call("joinGame", alice), STAKE);
    await contract.refuses("GameAlreadyStarted", alice, call("cancelGame"));
    await contract.refuses("NotYourTurn", bob, call("play", alice, 0));
    await contract.refuses("NotAPlayer", carol, call("play", alice, 0));
    for (const cell of [9, 255]) await contract.refuses("InvalidCell", alice, call("play", alice, cell));
    await contract.send(alice, call("play", alice, 8));
    await contract.refuses("NotYourTurn", alice, call("play", alice, 0));
    await contract.refuses("CellTaken", bob, call("play", alice, 8));
    await contract.send(bob, call("play", alice, 0));
    await contract.refuses("CellTaken", alice, call("play", alice, 8));
  });

  test("a finished game, which a new one may replace", async () => {
    const contract = await Contract.deploy();
    await contract.game(alice, bob, CREATOR_WINS);
    await contract.refuses("GameOver", carol, call("joinGame", alice), STAKE);
    await contract.refuses("GameOver", bob, call("play", alice, 5));
    await contract.refuses("GameOver", alice, call("claimWin", alice));
    await contract.refuses("GameOver", alice, call("cancelGame"));
    await contract.game(alice, carol, [0], "O");
    assert.equal(await contract.read("getCurrentGrid", alice), "O,-,-,-,-,-,-,-,-,");
    await contract.refuses("NotAPlayer", bob, call("play", alice, 1));
  });
});

describe("the clock", () => {
  test("restarts with each move, and the deadline's own second is in time", async () => {
    const contract = await Contract.deploy(0n, 600n);
    await contract.game(alice, bob);
    const first = await contract.deadline(alice);
    await contract.skipToDeadline(alice, 0);
    await contract.send(alice, call("play", alice, 4));
    assert.equal(await contract.deadline(alice), first + 600);
    await contract.skipToDeadline(alice, 0);
    await contract.refuses("TimeIsNotUp", alice, call("claimWin", alice));
    await contract.skipToDeadline(alice, 1);
    await contract.refuses("TimeIsUp", bob, call("play", alice, 0));
    await contract.send(alice, call("claimWin", alice));
    assert.equal(await contract.read("getWinner", alice), "Player 1");
  });
});

test("the string views", async () => {
  const contract = await Contract.deploy();
  const views = () => Promise.all(["getCurrentGrid", "getStatus", "getWinner"].map((v) => contract.read(v, alice)));
  const blank = ["-,-,-,-,-,-,-,-,-,", "NOT STARTED", ""];
  assert.deepEqual(await views(), blank);
  await contract.send(alice, call("createGame", "X"), STAKE);
  assert.deepEqual(await views(), blank);
  await contract.send(alice, call("cancelGame"));
  assert.deepEqual(await views(), blank);
  await contract.game(alice, bob, CREATOR_WINS, "o");
  assert.deepEqual(await views(), ["O,O,O,X,X,-,-,-,-,", "WINNER", "Player 1"]);
  await contract.game(alice, bob, OPPONENT_WINS, "x");
  assert.deepEqual(await views(), ["X,X,-,O,O,O,-,-,X,", "WINNER", "Player 2"]);
  await contract.game(alice, bob, DRAW);
  assert.deepEqual(await views(), ["X,O,X,X,O,O,O,X,X,", "Draw", "Draw"]);
  await contract.game(alice, bob, [0, 1]);
  assert.deepEqual(await views(), ["X,O,-,-,-,-,-,-,-,", "PLAYING", ""]);
  await contract.skipToDeadline(alice, 1);
  await contract.send(bob, call("claimWin", alice));
  assert.deepEqual(await views(), ["X,O,-,-,-,-,-,-,-,", "WINNER", "Player 2"]);
});

test("events describe every change", async () => {
  const contract = await Contract.deploy();
  const receipts = await contract.game(alice, bob, CREATOR_WINS);
  const blocks = await Promise.all(receipts.map(({ blockNumber }) => chain.getBlock({ blockNumber })));
  const deadlines = blocks.map((block) => Number(block.timestamp) + DAY);
  const creator = alice;
  const won = { opponent: bob, deadline: 0, moves: 0x35241, state: 3, creatorIsX: true };
  assert.deepEqual(receipts.flatMap(events), [
    ["GameCreated", { creator, creatorIsX: true }],
    ["GameJoined", { creator, opponent: bob, deadline: deadlines[1] }],
    ["MovePlayed", { creator, player: alice, cell: 0, deadline: deadlines[2] }],
    ["MovePlayed", { creator, player: bob, cell: 3, deadline: deadlines[3] }],
    ["MovePlayed", { creator, player: alice, cell: 1, deadline: deadlines[4] }],
    ["MovePlayed", { creator, player: bob, cell: 4, deadline: deadlines[5] }],
    ["MovePlayed", { creator, player: alice, cell: 2, deadline: 0 }],
    ["GameEnded", { creator, game: won, feesEarned: ether("0.2") }],
    ["Paid", { player: alice, amount: ether("1.8") }],
  ]);

  await contract.send(alice, call("createGame", "O"), STAKE);
  const cancelled = { opponent: zeroAddress, deadline: 0, moves: 0, state: 8, creatorIsX: false };
  assert.deepEqual(events(await contract.send(alice, call("cancelGame"))), [
    ["GameEnded", { creator, game: cancelled, feesEarned: 0n }],
    ["Paid", { player: alice, amount: STAKE }],
  ]);
  assert.deepEqual(events(await contract.send(owner, call("withdrawFees", carol))), [
    ["FeesWithdrawn", { to: carol, amount: ether("0.2") }],
  ]);
});
