import { useState } from "react";
import { failureOf } from "../net/http";
import { identify } from "../store/identity";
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
      const { code, message } = failureOf(cause);
      dispatch(toasted({ tone: "bad", text: message }));
      if (code === "unauthorized") identify();
      return false;
    } finally {
      setRunning((count) => count - 1);
    }
  };
  return { run, busy: running > 0 };
}
