import { useSyncExternalStore } from "react";

export const USUAL_POLL_MS = 2500;
/** While someone waits for a check. */
export const QUICK_POLL_MS = 700;
/** For long lists that seldom change. */
export const SLOW_POLL_MS = 10_000;

function onVisibilityChange(listener: () => void) {
  document.addEventListener("visibilitychange", listener);
  return () => document.removeEventListener("visibilitychange", listener);
}

/** Options that have a read repeated while the tab is in sight. Leagues have no feed on the socket. */
export function usePolling(everyMs = USUAL_POLL_MS) {
  const isHidden = useSyncExternalStore(onVisibilityChange, () => document.hidden);
  return { pollingInterval: isHidden ? 0 : everyMs };
}
