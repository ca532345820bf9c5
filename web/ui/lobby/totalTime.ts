import type { Settings } from "@wire";
import { duration } from "../text";

export interface TotalTime {
  total_time_ms: number;
  increment_ms: number;
}

const minutesPlusSeconds = (minutes: number, seconds: number): TotalTime => ({
  total_time_ms: minutes * 60_000,
  increment_ms: seconds * 1000,
});

export const USUAL_TOTALS = [
  minutesPlusSeconds(1, 0),
  minutesPlusSeconds(2, 1),
  minutesPlusSeconds(3, 2),
  minutesPlusSeconds(5, 3),
  minutesPlusSeconds(10, 0),
  minutesPlusSeconds(15, 10),
  minutesPlusSeconds(30, 0),
];

/** Null if time goes by the move. */
export function totalOf({ total_time_ms, increment_ms }: Settings): TotalTime | null {
  return total_time_ms ? { total_time_ms, increment_ms } : null;
}

/** "3 min, plus 2 s a move". */
export function totalInWords({ total_time_ms, increment_ms }: TotalTime): string {
  return `${duration(total_time_ms)}${increment_ms > 0 ? `, plus ${duration(increment_ms)} a move` : ""}`;
}

/** "3+2", as chess players write it. */
export function totalInBrief({ total_time_ms, increment_ms }: TotalTime): string {
  return `${Number((total_time_ms / 60_000).toFixed(2))}+${increment_ms / 1000}`;
}
