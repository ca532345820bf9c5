import { useEffect, useRef } from "react";

/** Runs what must not be repeated as a page opens. In development, React runs a plain effect twice. */
export function useOnArrival(action: () => unknown) {
  const hasRun = useRef(false);
  useEffect(() => {
    if (hasRun.current) return;
    hasRun.current = true;
    action();
  });
}
