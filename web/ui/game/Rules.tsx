import type { Ruleset } from "@wire";
import { Disclosure } from "../basics/Card";
import { variantOf } from "../boards/families";

export function Rules({ ruleset }: { ruleset: Ruleset }) {
  const { family, rule } = variantOf(ruleset);
  return (
    <Disclosure title="How to play">
      {family.rules.map((line) => (
        <p key={line}>{line}</p>
      ))}
      {rule && <p>{rule}</p>}
      {family.marked && (
        <p className="muted small">
          With the keyboard: Tab to the board, move with the arrow keys, and play with Enter.
        </p>
      )}
    </Disclosure>
  );
}
