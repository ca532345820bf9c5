import { render, screen } from "@testing-library/react";
import { userEvent } from "@testing-library/user-event";
import type { Settings } from "@wire";
import { expect, test, vi } from "vitest";
import type { Family } from "../boards/family";
import { three } from "../boards/three";
import { ticTacToe } from "../boards/tictactoe";
import { uttt } from "../boards/uttt";
import { yahtzee } from "../boards/yahtzee";
import { SETTINGS } from "../samples";
import { SettingsFields } from "./SettingsFields";

function show(family: Family, change: Partial<Settings> = {}) {
  const onChange = vi.fn();
  const options = { ...SETTINGS, ...change, title: "", listed: false, locked: false };
  render(<SettingsFields options={options} family={family} ratable table={false} onChange={onChange} />);
  return { onChange, field: screen.queryByLabelText<HTMLSelectElement>("Random openings") };
}

test("random openings can be asked for, or turned off", async () => {
  const { onChange } = show(uttt);
  await userEvent.selectOptions(screen.getByLabelText("Random openings"), "6 moves");
  await userEvent.selectOptions(screen.getByLabelText("Random openings"), "Never");
  expect(onChange.mock.calls).toEqual([[{ opening_plies: 6 }], [{ opening_plies: 0 }]]);
});

test("a rated game is offered no more than the usual number", () => {
  const { field } = show(ticTacToe, { rated: true });
  expect([...(field?.options ?? [])].map(({ text }) => text)).toEqual(["In rated games of bots", "Never", "1 move"]);
});

test("there are none in a game of chance, or after a chosen opening", () => {
  expect(show(yahtzee).field).toBeNull();
  expect(show(ticTacToe, { opening: ["1,1"] }).field).toBeNull();
});

test("a total takes the place of time a move, and of the house's moves for the late", async () => {
  const { onChange } = show(uttt, { total_time_ms: 90_000, increment_ms: 500 });
  expect(screen.queryByLabelText("A person's time a move")).toBeNull();
  const field = screen.getByLabelText<HTMLSelectElement>("Time for the whole game");
  expect(field.selectedOptions[0]?.text).toBe("1.5+0.5");
  await userEvent.selectOptions(field, "3+2");
  await userEvent.selectOptions(field, "No total");
  expect(onChange.mock.calls).toEqual([
    [{ total_time_ms: 180_000, increment_ms: 2000, on_timeout: "lose" }],
    [{ total_time_ms: null, increment_ms: 0 }],
  ]);
});

test("a start number may have commas, and one that is too small gets a sentence", async () => {
  const { onChange } = show(three);
  await userEvent.type(screen.getByLabelText("Start number"), "1{Enter}");
  expect(screen.getByText(/whole number of 2 or more/)).toBeTruthy();
  await userEvent.type(screen.getByLabelText("Start number"), ",000{Enter}");
  expect(onChange.mock.calls).toEqual([[{ opening: ["start 1000"] }]]);
});
