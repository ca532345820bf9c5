import type { ScriptInfo } from "@wire";
import { useState } from "react";
import { Button } from "../basics/Button";
import { Card } from "../basics/Card";
import { BUNDLED } from "../boards/script/bundled";
import { ScriptPicture } from "../boards/script/ScriptPicture";
import { scriptFacts } from "../game/scriptFacts";
import "./ScriptShelf.css";

const MOST_SHOWN = 8;

function Cover({ script: { name, title } }: { script: ScriptInfo }) {
  const picture = BUNDLED.get(name);
  return (
    <span className="shelf-cover" aria-hidden="true">
      {picture ? <ScriptPicture picture={picture} moves={[]} /> : <b>{[...title][0]}</b>}
    </span>
  );
}

interface ScriptShelfProps {
  scripts: readonly ScriptInfo[];
  onChoose: (script: ScriptInfo) => void;
}

/** The scripted games, a line each. This server's own come first, since they are what its visitors came for. */
export function ScriptShelf({ scripts, onChoose }: ScriptShelfProps) {
  const [isWhole, setWhole] = useState(false);
  if (scripts.length === 0) return null;
  const sorted = scripts.toSorted((one, other) => Number(BUNDLED.has(one.name)) - Number(BUNDLED.has(other.name)));
  const toggle = scripts.length > MOST_SHOWN && (
    <Button small variant="quiet" className="unspaced" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
      {isWhole ? "Show fewer" : `Show all ${scripts.length}`}
    </Button>
  );
  return (
    <Card title="More games" aside={toggle}>
      <ul className="plain-list script-shelf" aria-label="More games">
        {sorted.slice(0, isWhole ? undefined : MOST_SHOWN).map((script) => (
          <li key={script.name}>
            <button type="button" aria-haspopup="dialog" title={script.title} onClick={() => onChoose(script)}>
              <Cover script={script} />
              <span className="shelf-words">
                <bdi className="clip">{script.title}</bdi> <span className="muted small">{scriptFacts(script)}</span>
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Card>
  );
}
