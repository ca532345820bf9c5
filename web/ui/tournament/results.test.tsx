import { render, screen } from "@testing-library/react";
import { userEvent } from "@testing-library/user-event";
import type { Contest, Match } from "@wire";
import { expect, test, vi } from "vitest";
import { CONTEST, ignore, TROUBLED_CONTEST } from "../samples";
import { Bracket } from "./Bracket";
import { heightOf, layOut, stripsOf } from "./bracketLayout";
import { CrossTable } from "./CrossTable";
import { Standings } from "./Standings";

const ONE_STRIP = { firstRound: 1, columns: 4 };

test("a cross-table tells each result from both sides, and opens it", async () => {
  const onOpen = vi.fn();
  render(<CrossTable contest={CONTEST} onOpen={onOpen} />);
  expect(screen.getByLabelText("pike won 2–0 against House (hard)").textContent).toBe("2–0");
  await userEvent.click(screen.getByLabelText("House (hard) lost 0–2 against pike"));
  expect(onOpen).toHaveBeenCalledWith(CONTEST.matches[3]);
});

test("a bracket gives every match a place of its own, with the losers below the winners", () => {
  const { placed } = layOut(CONTEST.matches, [], ONE_STRIP);
  const heights = (bracket: string) => placed.filter(({ match }) => match.bracket === bracket).map(({ y }) => y);
  expect(new Set(placed.map(({ x, y }) => `${x} ${y}`)).size).toBe(CONTEST.matches.length);
  expect(Math.min(...heights("losers"))).toBeGreaterThan(Math.max(...heights("winners")));
});

/** A round robin in which only this has been played, and which House (hard) has left. */
function roundRobin(change: Partial<Match>): Contest {
  const matches = CONTEST.matches.slice(0, 1).map((match) => ({ ...match, bracket: null, ...change }));
  return { ...CONTEST, settings: { ...CONTEST.settings, format: "round-robin" }, matches, finished_matches: 1 };
}

const cellsOf = (name: string) => [...screen.getByRole("row", { name: new RegExp(name) }).querySelectorAll("td")];

test.each([
  [{ decision: "games", winner: null, wins: [1, 1] }, "drew 1–1", "drew 1–1"],
  [{ state: "playing", decision: null, winner: null, wins: [0, 0] }, "playing 0–0", "live 0–0"],
  [{ decision: "stopped", winner: null, wins: [1, 1] }, "was stopped at 1–1", "stopped"],
  [{ decision: "no_show", winner: null, wins: [0, 0] }, "lost as a no-show", "no-show"],
  [{ decision: "walkover", wins: [0, 1] }, "won by walkover", "walkover"],
  [{ decision: "unknown", winner: null }, "had no result", "–"],
] satisfies [Partial<Match>, string, string][])("a cross-table's cell for %j", (change, words, text) => {
  render(<CrossTable contest={roundRobin(change)} onOpen={ignore} />);
  expect(screen.getByLabelText(`guest-12 ${words} against House (hard)`).textContent).toBe(text);
});

test("a match that a player leaves unplayed is a bye, whether it had begun or not", () => {
  render(<CrossTable contest={roundRobin({ decision: "walkover", wins: [0, 0] })} onOpen={ignore} />);
  expect(cellsOf("^1 guest-12").at(-1)?.textContent).toBe("bye");
  expect(cellsOf("^2 minnow").at(-1)?.textContent).toBe("bye");
  expect(cellsOf("^4 House").map((cell) => cell.textContent)).toEqual(["gone", "gone", "gone", ""]);
});

test("a bracket says what settled each match, and who had a bye", () => {
  const { container } = render(<Bracket contest={TROUBLED_CONTEST} onOpen={ignore} />);
  const boxes = screen.getAllByRole("button").map((box) => box.textContent);
  expect(boxes).toContain("Round 2, finished: guest-12 (winner) 3 minnow 3 Tied: better seed");
  expect(boxes).toContain("Round 1, finished: guest-12 (winner) 0 House (hard) 1 Walkover");
  expect(boxes).toContain("Round 2, finished: pike 0 House (hard) 0 No-show");
  expect(boxes).toContain("Round 3, finished: guest-12 1 pike 1 Stopped");
  expect(container.querySelector(".bracket-bye")?.textContent).toBe("Round 3: pike bye");
});

test("boxes with captions do not overlap, and the byes are below them all", () => {
  const { placed, resting, height } = layOut(TROUBLED_CONTEST.matches, TROUBLED_CONTEST.byes, ONE_STRIP);
  const [upper = 0, lower = 0] = placed.filter(({ match }) => match.round === 1).map(({ y }) => y);
  expect(lower - upper).toBeGreaterThan(Math.max(...TROUBLED_CONTEST.matches.map(heightOf)));
  expect(resting[0]?.top).toBeGreaterThan(Math.max(...placed.map(({ match, y }) => y + heightOf(match) / 2)));
  expect(resting[0]?.top).toBeLessThan(height);
});

test("the standings say who was absent or removed, and what came from no game", () => {
  render(<Standings contest={TROUBLED_CONTEST} />);
  const nameAndBadge = (header: HTMLElement) =>
    [...header.querySelectorAll(":scope > span")].map((it) => it.textContent);
  const names = screen.getAllByRole("rowheader").map((header) => nameAndBadge(header).join(" "));
  expect(names).toEqual(["guest-12", "minnow", "pike Absent", "House (hard) Removed"]);
  expect(cellsOf("guest-12").at(-1)?.textContent).toBe("1 walkover, 1 win as the better seed, 1 match stopped");
  expect(cellsOf("pike").at(-1)?.textContent).toBe("1 bye, 1 no-show, 1 match stopped");
});

test("the standings count nothing from a list of matches that is not whole", () => {
  render(<Standings contest={{ ...TROUBLED_CONTEST, finished_matches: 3000 }} />);
  expect(cellsOf("pike").at(-1)?.textContent).toBe("1 bye");
});

test("first place alone makes nobody the winner", () => {
  const { rerender } = render(<Standings contest={{ ...CONTEST, state: "finished" }} />);
  expect(screen.queryByText("Winner")).toBeNull();
  rerender(<Standings contest={{ ...CONTEST, state: "finished", winners: [0] }} />);
  expect(screen.getByText("Winner").parentElement?.textContent).toBe("guest-12 Winner");
});

test("a long bracket is folded into strips of equal width", () => {
  expect(stripsOf(0)).toEqual([]);
  expect(stripsOf(8)).toEqual([{ firstRound: 1, columns: 8 }]);
  expect(stripsOf(11)).toEqual([
    { firstRound: 1, columns: 6 },
    { firstRound: 7, columns: 6 },
  ]);
});

test("a bracket tells a drawn match from one in play", () => {
  const drawn = roundRobin({ winner: null, wins: [0, 0], draws: 1 });
  const { rerender } = render(<Bracket contest={drawn} onOpen={ignore} />);
  expect(screen.getByRole("button").textContent).toMatch(/Drawn$/);
  rerender(<Bracket contest={roundRobin({ state: "playing", decision: null, winner: null })} onOpen={ignore} />);
  expect(screen.getByRole("button").textContent).toMatch(/In play$/);
});

test("footnotes explain a leaver's place, and call nobody absent who is not marked so", () => {
  const standings = CONTEST.standings.map((standing) => ({ ...standing, absent: standing.withdrawn }));
  const { container } = render(<Standings contest={{ ...roundRobin({}), standings }} />);
  expect(container.textContent).toMatch(/rank last.*at once a bye/);
  expect(container.textContent).not.toContain("An absent player");
});

test("a footnote says why first place has won nothing", () => {
  const standings = CONTEST.standings.map((standing) => ({ ...standing, games_won: 0 }));
  const { container } = render(<Standings contest={{ ...CONTEST, state: "finished", standings }} />);
  expect(container.textContent).toContain("guest-12 came first without winning or drawing a game.");
});
