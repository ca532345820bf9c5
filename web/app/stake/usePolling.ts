import { useCallback, useEffect, useRef, useState } from "react";
import { WrongChain } from "./chain/failures";
import { backoff, type Pace, sleep, untilVisible } from "./chain/pacing";
import { explain } from "./explain";

/** Something on the chain that is read again and again. One poll may show several views, as it learns more. */
export interface Source<View> {
  poll(show: (view: View) => void, signal: AbortSignal): Promise<void>;
  pace(): Pace;
}

export interface Trouble {
  text: string;
  isWrongChain: boolean;
}

export interface Polling<View> {
  view: View | null;
  trouble: Trouble | null;
  /** Gives up the poll under way for a new one, and resolves when there is a new view, however many tries that takes. */
  refresh: () => Promise<void>;
}

/** Polls while the tab is in sight, and backs off while polls fail. */
export function usePolling<View>(source: Source<View>): Polling<View> {
  const [view, setView] = useState<View | null>(null);
  const [trouble, setTrouble] = useState<Trouble | null>(null);
  const running = useRef<AbortController>(null);
  const awaitingView = useRef<(() => void)[]>([]);

  const run = useCallback(
    async (signal: AbortSignal) => {
      const show = (next: View) => {
        if (signal.aborted) return;
        setView(next);
        for (const resolve of awaitingView.current.splice(0)) resolve();
      };
      let failures = 0;
      while (!signal.aborted) {
        try {
          await source.poll(show, signal);
          if (!signal.aborted) setTrouble(null);
          failures = 0;
        } catch (cause) {
          if (!signal.aborted) setTrouble({ text: explain(cause), isWrongChain: cause instanceof WrongChain });
          failures += 1;
        }
        const pace = source.pace();
        await sleep(failures > 0 ? backoff(pace, failures) : pace.pauseMs);
        await untilVisible();
      }
    },
    [source],
  );

  const refresh = useCallback(() => {
    running.current?.abort();
    running.current = new AbortController();
    setTrouble(null);
    const shown = new Promise<void>((resolve) => awaitingView.current.push(resolve));
    run(running.current.signal);
    return shown;
  }, [run]);

  useEffect(() => {
    refresh();
    return () => running.current?.abort();
  }, [refresh]);

  return { view, trouble, refresh };
}
