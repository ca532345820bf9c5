import { act, fireEvent, render, screen } from "@testing-library/react";
import { expect, onTestFinished, test, vi } from "vitest";
import { ignore } from "../samples";
import { FormDialog } from "./FormDialog";

test("a double tap sends one request, and a refusal allows another", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const send = vi.fn().mockRejectedValueOnce(new Error("Not now.")).mockResolvedValue(null);
  render(
    <FormDialog title="Ban Ann?" action="Ban" onSubmit={send} onClose={ignore}>
      For good.
    </FormDialog>,
  );
  const tapTwice = () =>
    act(async () => {
      fireEvent.click(screen.getByText("Ban"));
      fireEvent.click(screen.getByText("Ban"));
    });

  await tapTwice();
  expect(send).not.toHaveBeenCalled();

  vi.advanceTimersByTime(500);
  await tapTwice();
  expect(send).toHaveBeenCalledTimes(1);
  expect(screen.getByText("Not now.")).toBeTruthy();

  await tapTwice();
  await tapTwice();
  expect(send).toHaveBeenCalledTimes(2);
});
