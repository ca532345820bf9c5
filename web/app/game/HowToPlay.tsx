import type { Ruled } from "@ui/boards/families";
import { Rules } from "@ui/game/Rules";
import { ScriptRules } from "@ui/game/ScriptRules";
import { useScript } from "../hooks/useRulesets";
import { sourceOf } from "../net/scripts";

/** The rules of a game or lobby. A script's may be new to everyone, so a page can show those `open`. */
export function HowToPlay({ of, open }: { of: Ruled; open?: boolean }) {
  const script = useScript(of).data;
  return script ? (
    <ScriptRules script={script} source={sourceOf(script)} open={open} />
  ) : (
    <Rules ruleset={of.ruleset} />
  );
}
