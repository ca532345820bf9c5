import { useEffect, useState } from "react";
import { classes } from "../classes";
import { duration } from "../text";
import "./Clock.css";

const HURRY_MS = 5000;

export function clockFace(ms: number): string {
  if (ms >= 5_400_000) return duration(ms);
  if (ms < 9950) return (Math.max(ms, 0) / 1000).toFixed(1);
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Counts down to `deadline`, a time of this machine; without one it rests at `ms`. */
export function Clock({ ms, deadline }: { ms: number; deadline?: number }) {
  const [, setTick] = useState(0);
  useEffect(() => {
    if (deadline === undefined) return;
    const timer = setInterval(() => setTick((tick) => tick + 1), 100);
    return () => clearInterval(timer);
  }, [deadline]);
  const running = deadline !== undefined;
  const left = running ? deadline - Date.now() : ms;
  const hurry = running && left < Math.min(HURRY_MS, ms / 3);
  return (
    <span
      className={classes("clock", running && "running", hurry && "hurry")}
      role="timer"
      aria-label="Time for the move"
    >
      {clockFace(left)}
    </span>
  );
}
