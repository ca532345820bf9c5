import { classes } from "../../classes";
import { PIPS } from "../pips";
import "./Die.css";

/** One die, 40 units wide about the origin of the SVG around it. Face 0 is blank. */
export function Die({ face, held, transform }: { face: number; held?: boolean; transform?: string }) {
  return (
    <g className={classes("die", held && "held")} transform={transform}>
      <rect x={-19} y={-19} width={38} height={38} rx={8.5} />
      {PIPS[face - 1]?.map((place) => (
        <circle key={place} cx={((place % 3) - 1) * 9.5} cy={(Math.floor(place / 3) - 1) * 9.5} r={3.3} />
      ))}
    </g>
  );
}

const SCATTER = ["21 38 -8", "62 35 3", "103 39 9", "41 82 7", "84 84 -10"].map((spot) => spot.split(" "));

/** Five dice as they might lie on the table. */
export function DicePicture({ dice, held = 0 }: { dice: readonly number[] | null | undefined; held?: number }) {
  return (
    <svg className="picture" aria-hidden="true" viewBox="-2 -4 128 128">
      {SCATTER.map(([x, y, turn], index) => (
        <Die key={x} face={dice?.[index] ?? 0} held={index < held} transform={`translate(${x} ${y}) rotate(${turn})`} />
      ))}
    </svg>
  );
}
