import { classes } from "../classes";
import { duration } from "../text";
import { useNow } from "./useNow";
import "./Clock.css";

export function clockFace(ms: number): string {
  if (ms >= 5_400_000) return duration(ms);
  if (ms < 9950) return (Math.max(ms, 0) / 1000).toFixed(1);
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export interface ClockProps {
  /** What it shows at rest. */
  ms: number;
  /** When it runs out, as a time of this machine. Without one it rests. */
  deadline?: number;
  /** It holds the time for the whole game, and not for one move. */
  total?: boolean;
  /** It warns when less than this is left. */
  lowMs?: number;
}

export function Clock({ ms, deadline, total, lowMs = 0 }: ClockProps) {
  const running = deadline !== undefined;
  const now = useNow(running ? 100 : null);
  const untilTheFlag = running ? deadline - now : ms;
  // The extra time for a first move cannot be saved up, so a total stands still while that is spent.
  const left = total ? Math.min(ms, untilTheFlag) : untilTheFlag;
  const isLow = left < lowMs;
  return (
    <span
      className={classes("clock", running && "running", isLow && "hurry")}
      role="timer"
      aria-label={total ? "Time left" : "Time for the move"}
    >
      {isLow && <small>{left > 0 ? "Low" : "Out"} </small>}
      {clockFace(left)}
    </span>
  );
}
