import type { ScriptInfo } from "@wire";

/** Why a game has no analysis. Null if it has one, as every built-in game does. */
export function barToAnalysis(script: Pick<ScriptInfo, "hidden"> | undefined, seats: number): string | null {
  if (!script) return null;
  if (script.hidden) return "This game has no analysis: it would judge each move by what its player could not know.";
  return seats < 2 ? "This game has no analysis: that weighs the chances of winning, which takes two players." : null;
}
