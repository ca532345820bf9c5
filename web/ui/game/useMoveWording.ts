import type { Ruleset } from "@wire";
import { useSyncExternalStore } from "react";
import { familyOf, variantOf } from "../boards/families";

// One choice serves every list and analysis, from game to game.
let chosen = false;
const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function setNotation(notation: boolean) {
  chosen = notation;
  for (const listener of listeners) listener();
}

/** Words a move as people say it, or leaves it in the notation of bots and records if the viewer has asked for that. */
export function useMoveWording(ruleset: Ruleset | undefined) {
  const notation = useSyncExternalStore(subscribe, () => chosen);
  // A script has no notation but its words.
  const word = (move: string) =>
    !ruleset || (notation && variantOf(ruleset)) ? move : familyOf(ruleset).describe(move);
  return { word, notation, setNotation };
}
