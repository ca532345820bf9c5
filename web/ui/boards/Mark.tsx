import { classes } from "../classes";
import "./Mark.css";

export type MarkName = "X" | "O";

export const X_FIRST: readonly MarkName[] = ["X", "O"];

/** By seat, given the mark of seat 0. */
export const marksFrom = (first: "x" | "o"): readonly MarkName[] => (first === "x" ? X_FIRST : ["O", "X"]);

interface MarkProps {
  mark: MarkName | undefined;
  /** Its centre, half its width, and its stroke, in the units of the SVG around it. */
  x: number;
  y: number;
  radius: number;
  weight: number;
  /** Just played, so it draws itself. */
  fresh?: boolean;
}

export function Mark({ mark, x, y, radius, weight, fresh }: MarkProps) {
  const arm = radius * 0.88;
  return (
    <g className={classes("mark", `mark-${mark}`, fresh && "fresh")} strokeWidth={weight}>
      {mark === "O" ? (
        <circle cx={x} cy={y} r={radius} pathLength={1} transform={`rotate(-90 ${x} ${y})`} />
      ) : (
        <>
          <path d={`M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}`} pathLength={1} />
          <path d={`M${x + arm} ${y - arm}l${-2 * arm} ${2 * arm}`} pathLength={1} />
        </>
      )}
    </g>
  );
}

export function MarkIcon({ mark }: { mark: MarkName }) {
  return (
    <svg className="mark-icon" role="img" aria-label={mark} viewBox="0 0 24 24">
      <Mark mark={mark} x={12} y={12} radius={9} weight={3.6} />
    </svg>
  );
}

export interface Point {
  x: number;
  y: number;
}

/** The stroke through a winning line, running a little past both ends. */
export function Strike({ through, weight }: { through: readonly Point[]; weight: number }) {
  const [from, to] = [through[0], through.at(-1)];
  if (!from || !to) return null;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const over = 0.32 / (through.length - 1);
  const d = `M${from.x - dx * over} ${from.y - dy * over}L${to.x + dx * over} ${to.y + dy * over}`;
  return (
    <g className="mark strike fresh" strokeWidth={weight}>
      <path d={d} pathLength={1} />
    </g>
  );
}
