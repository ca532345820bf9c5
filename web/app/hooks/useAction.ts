import { useState } from "react";
import { failureOf } from "../net/http";
import { toasted } from "../store/messages";
import { useAppDispatch } from "../store/store";

/** Runs what a click asks for, and tells the user if it fails. Resolves to whether it worked. */
export function useAction() {
  const dispatch = useAppDispatch();
  const [running, setRunning] = useState(0);
  const run = async (action: () => Promise<unknown>): Promise<boolean> => {
    setRunning((count) => count + 1);
    try {
      await action();
      return true;
    } catch (cause) {
      dispatch(toasted({ tone: "bad", text: failureOf(cause).message }));
      return false;
    } finally {
      setRunning((count) => count - 1);
    }
  };
  return { run, busy: running > 0 };
}
