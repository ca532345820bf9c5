import type { Ruleset } from "@wire";
import type { Family, Variant } from "./family";
import { three } from "./three";
import { ticTacToe } from "./tictactoe";
import { uttt } from "./uttt";
import { yahtzee } from "./yahtzee";

/** Every game that the app can draw, in the order of the home page. */
export const FAMILIES: readonly Family[] = [uttt, ticTacToe, yahtzee, three];

export const VARIANTS = FAMILIES.flatMap((family) => family.variants.map((variant) => ({ ...variant, family })));

export const VARIANT_CHOICES = VARIANTS.map(({ ruleset, title }) => ({ value: ruleset, label: title }));

export function variantOf(ruleset: Ruleset): Variant & { family: Family } {
  const variant = VARIANTS.find((candidate) => candidate.ruleset === ruleset);
  if (!variant) throw new Error(`This page has no board for ${ruleset}.`);
  return variant;
}

export const familyOf = (ruleset: Ruleset) => variantOf(ruleset).family;
export const titleOf = (ruleset: Ruleset) => variantOf(ruleset).title;
