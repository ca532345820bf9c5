import type { ScriptInfo } from "@wire";
import type { Presentation } from "../family";
import { ScriptBoard } from "./ScriptBoard";
import { ScriptPicture } from "./ScriptPicture";

/** How every scripted game is shown. Its moves are already the script's own words. */
export const scripted: Presentation = {
  marked: false,
  typicalMoves: 40,
  Board: ScriptBoard,
  Picture: ScriptPicture,
  prompt: () => "",
  describe: (move) => (move === "?" ? "hidden" : move),
  outcome: () => "",
};

/** As a family's `openingPlies`. Games of chance or secrets differ from one another without any. */
export function openingPliesOf({ hidden, chance, fewest_seats }: ScriptInfo): number | undefined {
  return hidden || chance || fewest_seats === 1 ? undefined : 2;
}
