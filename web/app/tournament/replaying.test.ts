import { CONTEST, LOBBY, MEMBERS } from "@ui/samples";
import type { Contest, Lobby } from "@wire";
import { expect, test } from "vitest";
import { barToReplay, costOfReplay } from "./replaying";

/** For the first round: guest-12 against House (hard), who was removed, and minnow against pike. */
function bars(contestChange: Partial<Contest>, lobbyChange: Partial<Lobby> = {}) {
  const contest = { ...CONTEST, ...contestChange };
  return contest.matches.slice(0, 2).map((match) => barToReplay({ ...LOBBY, ...lobbyChange, contest }, contest, match));
}

test("only a match whose players have stayed can be played again", () => {
  expect(bars({})).toEqual(["It cannot be played again, since House (hard) was removed by the host.", null]);
});

test("a player who went after the end has gone too", () => {
  const [, bar] = bars({ state: "finished" }, { players: MEMBERS.slice(0, 2) });
  expect(bar).toBe("It cannot be played again, since pike is no longer in the lobby.");
});

test("no match is played again after a stop, or for a host with a stake", () => {
  expect(bars({ state: "stopped" })[1]).toContain("after a stop");
  expect(bars({ state: "finished", host_has_stake: true })[1]).toContain("You have a stake");
});

test("the host is told how many finished matches go, and who is away", () => {
  const [first] = CONTEST.matches.map((match) => costOfReplay(LOBBY, CONTEST, match));
  expect(first).toMatch(/^Every later round .* strikes 4 finished matches .* minnow is away, and may forfeit\.$/);

  const [alone] = CONTEST.matches.map((match) => costOfReplay(LOBBY, CONTEST, { ...match, bracket: null }));
  expect(alone).toMatch(/^This strikes 1 finished match .* afterwards\.$/);
});
