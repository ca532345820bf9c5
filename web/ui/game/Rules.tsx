import type { Ruleset } from "@wire";
import { Disclosure } from "../basics/Card";
import { variantOf } from "../boards/families";

export const BY_KEYBOARD = "With the keyboard: Tab to the board, move with the arrow keys, and play with Enter.";

/** The rules of a built-in game. */
export function Rules({ ruleset }: { ruleset: Ruleset }) {
  const variant = variantOf(ruleset);
  if (!variant) return null;
  const { family, rule } = variant;
  return (
    <Disclosure title="How to play">
      {family.rules.map((line) => (
        <p key={line}>{line}</p>
      ))}
      {rule && <p>{rule}</p>}
      {family.marked && <p className="muted small">{BY_KEYBOARD}</p>}
    </Disclosure>
  );
}
