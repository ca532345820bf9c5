import { act, renderHook } from "@testing-library/react";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { DOUBLE_TAP_MS, useSingleAction } from "./useSingleAction";

vi.mock("./useAction", () => ({ useAction: () => ({ run: (action: () => Promise<unknown>) => action() }) }));

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Taps after each of these gaps, and counts the commands sent. */
async function sentFor(gaps: number[], answerMs: number) {
  const { result } = renderHook(useSingleAction);
  const command = vi.fn(() => new Promise((resolve) => setTimeout(resolve, answerMs)));
  for (const gap of gaps) {
    await act(() => vi.advanceTimersByTimeAsync(gap));
    act(() => void result.current.run(command));
  }
  return command.mock.calls.length;
}

test("a double tap is one command, however quick the answer", async () => {
  expect(await sentFor([0, 0, 200], 5)).toBe(1);
});

test("a later tap is another, unless the first is still on its way", async () => {
  expect(await sentFor([0, DOUBLE_TAP_MS + 1], 5)).toBe(2);
  expect(await sentFor([0, DOUBLE_TAP_MS + 1], 5000)).toBe(1);
});
