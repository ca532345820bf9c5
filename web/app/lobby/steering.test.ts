import { CONTEST, LOBBY } from "@ui/samples";
import { expect, test } from "vitest";
import { mayEndPlay, mayRemove } from "./steering";

const STAKED = { ...LOBBY, contest: { ...CONTEST, host_has_stake: true } };
const OVER = { ...STAKED.contest, state: "finished" } as const;

test("a host with a stake can remove only their own bots, until the contest is over", () => {
  expect(["b", "c"].map((player) => mayRemove(STAKED, player, ["c"]))).toEqual([false, true]);
  expect(mayRemove({ ...STAKED, contest: OVER }, "b", [])).toBe(true);
  expect(mayRemove(STAKED, "a newcomer", [])).toBe(true);
  expect(mayRemove(LOBBY, "b", [])).toBe(true);
});

test("a stranger is never removed", () => {
  expect(mayRemove({ ...LOBBY, strangers: true, contest: OVER }, "b", [])).toBe(false);
});

test("only an impartial host ends play, but any closes an idle lobby", () => {
  const lobbies = [LOBBY, STAKED, { ...LOBBY, strangers: true }, { ...LOBBY, strangers: true, contest: OVER }];
  expect(lobbies.map(mayEndPlay)).toEqual([true, false, false, true]);
});
