import { Button, LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { Select } from "@ui/basics/Field";
import { titleOf } from "@ui/boards/families";
import { PlayerName } from "@ui/game/PlayerName";
import { seatsTwo } from "@ui/game/scriptFacts";
import type { Ruleset } from "@wire";
import { useState } from "react";
import { useNavigate } from "react-router";
import { useAction } from "../hooks/useAction";
import { useOffered } from "../hooks/useRulesets";
import { ReportButton } from "../report/ReportButton";
import { namesOf } from "../report/targets";
import { reads } from "../store/reads";
import { hasAccount } from "../store/session";
import { useMe } from "../store/store";
import { seekStranger } from "./begin";
import { RatedChoice, useRatedChoice } from "./RatedChoice";

const MOST_SHOWN = 6;

interface WhoWaitsProps {
  /** Ends the viewer's own wait first, unless a stranger has just ended it. */
  onLeave?: () => Promise<"done" | "matched">;
}

/** Strangers who wait for a game now, each a click away. */
export function WhoWaits({ onLeave }: WhoWaitsProps) {
  const navigate = useNavigate();
  const { run, busy } = useAction();
  const me = useMe();
  const { data = [] } = reads.useWaitingQuery(undefined, { pollingInterval: 3000 });
  const others = data.filter((waiting) => !waiting.you).slice(0, MOST_SHOWN);
  const accept = (ruleset: Ruleset, rated: boolean) =>
    run(async () => {
      if ((await onLeave?.()) === "matched") return;
      navigate(await seekStranger(ruleset, rated));
    });
  const names = others.flatMap(({ player, name }) => (player ? { id: player, name } : []));
  const list = (
    <ul className="plain-list stack tight" aria-label="Waiting now">
      {others.map(({ name, kind, guest, ruleset, script, rated, began_at }) => (
        <li key={`${began_at} ${name}`} className="row spread">
          <span>
            <PlayerName player={{ name, kind, guest }} />{" "}
            <span className="muted">
              waits for {titleOf({ ruleset, script })}
              {rated && ", rated"}
            </span>
          </span>
          {rated && !hasAccount(me) ? (
            <LinkButton small href="/account">
              Sign in to play
            </LinkButton>
          ) : (
            <Button small busy={busy} aria-label={`Play ${name}`} onClick={() => accept(ruleset, rated)}>
              Play
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
  return (
    <>
      {others.length > 0 ? list : <p className="muted small">Nobody else is waiting just now.</p>}
      <ReportButton targets={namesOf(names, me?.id)} />
    </>
  );
}

export function QuickMatchCard() {
  const navigate = useNavigate();
  const { run, busy } = useAction();
  const [ruleset, setRuleset] = useState<Ruleset>("uttt");
  const games = useOffered().choices(seatsTwo);
  const choice = useRatedChoice(ruleset);
  return (
    <Card title="Quick match">
      <div className="inline-form">
        <Select label="Game" value={ruleset} choices={games} onChange={setRuleset} />
        <Button busy={busy} onClick={() => run(async () => navigate(await seekStranger(ruleset, choice.rated)))}>
          Find a stranger
        </Button>
      </div>
      <RatedChoice {...choice} />
      <WhoWaits />
    </Card>
  );
}
