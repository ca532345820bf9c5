import { render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import { expect, test } from "vitest";
import { BotLog } from "./BotLog";
import { ratingWithMargin } from "./figures";
import { Ladder } from "./Ladder";
import { withoutClutter } from "./picked";
import { NOON, standings } from "./samples";
import { fromLocalInput, timeLeft, toLocalInput } from "./times";

test("a ladder of 1,000 shows its top and the viewer's own row, and finds the rest", async () => {
  const { container } = render(<Ladder standings={standings(1000)} opponents={[]} ownTeam="team-700" isSolo={false} />);
  const names = () => [...container.querySelectorAll("tbody bdi")].map((name) => name.textContent);
  expect(names()).toHaveLength(51);
  expect(names().at(-1)).toBe("Team 700");
  await userEvent.click(screen.getByLabelText("Find a team"));
  await userEvent.paste("team 999");
  expect(names()).toEqual(["Team 999"]);
});

test.each([
  [0, undefined],
  [1, "first"],
  [2, "first"],
  [3, "second"],
  [4, "forfeit"],
])("after %i moves the log marks %s", (ply, marked) => {
  const logs = ["first", "second", "forfeit"].map((text, index) => ({ seat: 0, ply: 2 * index, text }));
  const { container } = render(<BotLog logs={logs} ply={ply} last={4} />);
  expect(container.querySelector("[aria-current] pre")?.textContent).toBe(marked);
});

test("a folder loses its clutter, and what tools have made", () => {
  const kept = ["bot/main.py", "bot/lib/search.py", "bot/envoy.py"];
  const clutter = ["bot/.git/HEAD", "bot/node_modules/a/index.js", "bot/env/pyvenv.cfg", "bot/env/lib/site.py"];
  const files = [...kept, ...clutter].map((text) => {
    const path = text.split("/");
    return { path, file: new File([], path.at(-1) ?? "") };
  });
  expect(withoutClutter(files).map(({ path }) => path.join("/"))).toEqual(kept);
});

test.each([
  [59_999, "59 s"],
  [61_000, "1 min 1 s"],
  [7_199_000, "1 h 59 min"],
  [90_000_000, "1 day 1 h"],
])("%i ms is %s", (ms, text) => {
  expect(timeLeft(ms)).toBe(text);
});

test("a time survives its field", () => {
  expect(fromLocalInput(toLocalInput(NOON))).toBe(NOON);
  expect(fromLocalInput(toLocalInput(null))).toBeNull();
});

test("a rating is whole, and a mean score has a decimal", () => {
  const record = { rating: 212.46, margin: 8.04 };
  expect(ratingWithMargin(record, false)).toBe("212 ± 8");
  expect(ratingWithMargin(record, true)).toBe("212.5 ± 8.0");
  expect(ratingWithMargin({ rating: null, margin: null }, false)).toBe("–");
});
