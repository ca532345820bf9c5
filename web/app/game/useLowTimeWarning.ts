import type { ClockProps } from "@ui/game/Clock";
import { useEffect } from "react";
import { announced } from "../store/messages";
import { useAppDispatch } from "../store/store";

/** A timer set for longer than this fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Tells screen readers at the moment that the viewer's running clock becomes low. */
export function useLowTimeWarning(clock: ClockProps | undefined) {
  const dispatch = useAppDispatch();
  const { deadline, lowMs = 0 } = clock ?? {};
  useEffect(() => {
    if (deadline === undefined) return;
    const wait = deadline - lowMs - Date.now();
    if (wait < 0 || wait > LONGEST_TIMER_MS) return;
    const warning = `Your time is low: ${Math.round(lowMs / 1000)} seconds left.`;
    const timer = setTimeout(() => dispatch(announced(warning)), wait);
    return () => clearTimeout(timer);
  }, [deadline, lowMs, dispatch]);
}
