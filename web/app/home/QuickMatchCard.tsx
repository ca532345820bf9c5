import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { Select } from "@ui/basics/Field";
import { titleOf, VARIANT_CHOICES } from "@ui/boards/families";
import { PlayerName } from "@ui/game/PlayerName";
import type { Ruleset } from "@wire";
import { useState } from "react";
import { useNavigate } from "react-router";
import { useAction } from "../hooks/useAction";
import { reads } from "../store/reads";
import { seekStranger } from "./begin";

const MOST_SHOWN = 6;

interface WhoWaitsProps {
  /** Ends the viewer's own wait first, unless a stranger has just ended it. */
  onLeave?: () => Promise<"done" | "matched">;
}

/** Strangers who wait for a game now, each a click away. */
export function WhoWaits({ onLeave }: WhoWaitsProps) {
  const navigate = useNavigate();
  const { run, busy } = useAction();
  const { data = [] } = reads.useWaitingQuery(undefined, { pollingInterval: 3000 });
  const others = data.filter((waiting) => !waiting.you).slice(0, MOST_SHOWN);
  const accept = (ruleset: Ruleset) =>
    run(async () => {
      if ((await onLeave?.()) === "matched") return;
      navigate(await seekStranger(ruleset));
    });
  if (others.length === 0) return <p className="muted small">Nobody else is waiting just now.</p>;
  return (
    <ul className="plain-list stack tight" aria-label="Waiting now">
      {others.map(({ name, kind, ruleset, began_at }) => (
        <li key={`${began_at} ${name}`} className="row spread">
          <span>
            <PlayerName player={{ name, kind }} /> <span className="muted">waits for {titleOf(ruleset)}</span>
          </span>
          <Button small busy={busy} aria-label={`Play ${name}`} onClick={() => accept(ruleset)}>
            Play
          </Button>
        </li>
      ))}
    </ul>
  );
}

export function QuickMatchCard() {
  const navigate = useNavigate();
  const { run, busy } = useAction();
  const [ruleset, setRuleset] = useState<Ruleset>("uttt");
  return (
    <Card title="Quick match">
      <div className="inline-form">
        <Select label="Game" value={ruleset} choices={VARIANT_CHOICES} onChange={setRuleset} />
        <Button busy={busy} onClick={() => run(async () => navigate(await seekStranger(ruleset)))}>
          Find a stranger
        </Button>
      </div>
      <WhoWaits />
    </Card>
  );
}
