import type { YahtzeeState } from "@wire";
import { count, listed } from "../../text";
import { boxName, scoredBox, thrownDice } from "./boxes";

export function describe(move: string): string {
  const box = scoredBox(move);
  if (box) return `score ${boxName(box)}`;

  const thrown = thrownDice(move);
  if (thrown?.length === 5) return "roll all five";
  if (thrown) return `roll ${thrown.length === 1 ? "die" : "dice"} ${listed(thrown.map((die) => String(die + 1)))}`;

  return move.replace("dice ", "dice show ").replaceAll(",", ", ");
}

/** The highest total need not be the winner's: a player who left ranks last, whatever the house scored for them. */
export function outcome({ totals }: YahtzeeState, winner: number | null, ranks: readonly number[] = []): string {
  const points = totals[winner ?? ranks.indexOf(1)];
  if (points === undefined) return "";
  return `${winner === null ? " at" : " with"} ${count(points, "point")}`;
}
