import { classes } from "../classes";
import { useNow } from "../game/useNow";
import { timeLeft, zonedMoment } from "./times";
import "./Countdown.css";

const CLOSE_MS = 3_600_000;

interface CountdownProps {
  /** Such as "Deadline". */
  label: string;
  until: number;
  /** How far the server's clock is ahead of the browser's. */
  skewMs: number;
}

export function Countdown({ label, until, skewMs }: CountdownProps) {
  const leftMs = until - (useNow(1000) + skewMs);
  return (
    <div className={classes("countdown", leftMs > 0 && leftMs < CLOSE_MS && "close")}>
      <span className="small">
        {label}: <time dateTime={new Date(until).toISOString()}>{zonedMoment(until)}</time>
      </span>
      <strong role="timer">{leftMs > 0 ? `${timeLeft(leftMs)} left` : "Passed"}</strong>
    </div>
  );
}
