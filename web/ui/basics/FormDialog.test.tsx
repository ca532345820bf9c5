import { act, fireEvent, render, screen } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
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

test("in a dialog that has only just opened, Enter submits once something has been typed", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const send = vi.fn().mockResolvedValue(null);
  render(
    <FormDialog title="Rename?" action="Rename" onSubmit={send} onClose={ignore}>
      <input aria-label="Name" />
    </FormDialog>,
  );
  await userEvent.type(screen.getByLabelText("Name"), "{Enter}");
  expect(send).not.toHaveBeenCalled();
  await userEvent.keyboard("Ann{Enter}");
  expect(send).toHaveBeenCalledTimes(1);
});
