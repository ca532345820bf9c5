import type { ScriptInfo } from "@wire";
import { Disclosure } from "../basics/Card";
import { BY_KEYBOARD } from "./Rules";
import { seatsText } from "./scriptFacts";

interface ScriptRulesProps {
  script: ScriptInfo;
  /** Where this version's text is. */
  source: string;
  open?: boolean;
}

/** The rules of a scripted game, in its author's words. */
export function ScriptRules({ script, source, open }: ScriptRulesProps) {
  return (
    <Disclosure title="How to play" open={open}>
      <p className="verbatim">{script.rules?.trim() || "Its author has not written the rules down."}</p>
      <p className="muted small">
        For {seatsText(script)}.{" "}
        {script.hidden && "Until the game is over, each player and watcher sees only what they may know. "}
        {BY_KEYBOARD}
      </p>
      <p className="muted small">
        Writing a bot?{" "}
        <a href={source} download={`${script.name}.js`}>
          Download the game's script
        </a>
        .
      </p>
    </Disclosure>
  );
}
