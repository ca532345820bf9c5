import { useEffect, useEffectEvent } from "react";

/** Page-wide single keys, by `event.key` in lower case. They stand back while the user types or a dialog is open. */
export function useKeys(keys: Record<string, (() => void) | undefined>) {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const action = keys[event.key.toLowerCase()];
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    const taken = event.target instanceof Element && event.target.closest("input, select, textarea, dialog, .scroller");
    if (!action || modified || taken || event.defaultPrevented) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, []);
}
