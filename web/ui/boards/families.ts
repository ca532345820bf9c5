import type { Ruleset, ScriptRef } from "@wire";
import type { Family, Presentation } from "./family";
import { scripted } from "./script";
import { three } from "./three";
import { ticTacToe } from "./tictactoe";
import { uttt } from "./uttt";
import { yahtzee } from "./yahtzee";

/** The built-in games, in the order of the home page. */
export const FAMILIES: readonly Family[] = [uttt, ticTacToe, yahtzee, three];

const VARIANTS = FAMILIES.flatMap((family) => family.variants.map((variant) => ({ ...variant, family })));

export const VARIANT_CHOICES = VARIANTS.map(({ ruleset, title }) => ({ value: ruleset, label: title }));

/** Anything that says which rules it is played by: a game, a lobby, a record. */
export interface Ruled {
  ruleset: Ruleset;
  script?: ScriptRef | null;
}

/** Undefined for a script. */
export const variantOf = (ruleset: Ruleset) => VARIANTS.find((variant) => variant.ruleset === ruleset);

export const familyOf = (ruleset: Ruleset): Presentation => variantOf(ruleset)?.family ?? scripted;

export const titleOf = ({ ruleset, script }: Ruled) => variantOf(ruleset)?.title ?? (script?.title || ruleset);
