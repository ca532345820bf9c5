import { useRef, useState } from "react";
import { useAction } from "./useAction";

/** A tap this soon after another is taken as the second half of a double tap. */
export const DOUBLE_TAP_MS = 450;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * As `useAction`, for controls that mean something else once they have worked. The server often answers between the
 * two halves of a double tap, so this stays busy for a moment however quick the answer is.
 */
export function useSingleAction() {
  const action = useAction();
  const [busy, setBusy] = useState(false);
  // Both taps may come before the next render.
  const isTaken = useRef(false);

  const run = async (command: () => Promise<unknown>): Promise<void> => {
    if (isTaken.current) return;
    isTaken.current = true;
    setBusy(true);
    await Promise.all([action.run(command), pause(DOUBLE_TAP_MS)]);
    isTaken.current = false;
    setBusy(false);
  };
  return { run, busy };
}
