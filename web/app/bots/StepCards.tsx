import { BotTokenNote } from "@ui/account/BotTokenNote";
import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { CodeBlock } from "@ui/basics/CodeBlock";
import { Checkbox, Select } from "@ui/basics/Field";
import { Link } from "@ui/basics/Link";
import { LANGUAGE_NAMES } from "@ui/league/figures";
import type { System } from "@ui/system";
import type { Ruleset, ScriptInfo } from "@wire";
import { useState } from "react";
import { useNavigate } from "react-router";
import { createMatch } from "../home/begin";
import { useAction } from "../hooks/useAction";
import { useOffered } from "../hooks/useRulesets";
import { sourceOf } from "../net/scripts";
import { useServerUrl } from "../shell/useServerUrl";
import { useSite } from "../shell/useSite";
import {
  connectCommand,
  matchCommand,
  needsFile,
  newBotCommands,
  SAMPLE_CODE,
  STARTER_LANGUAGES,
  type Starter,
} from "./commands";

const LANGUAGE_CHOICES = STARTER_LANGUAGES.map((value) => ({ value, label: LANGUAGE_NAMES[value] }));

/** The steps after installing, whose commands follow the reader's choice of language and game. */
export function StepCards({ system }: { system: System }) {
  const [language, setLanguage] = useState<Starter["language"]>("python");
  const [wantsToLookAhead, setWantsToLookAhead] = useState(false);
  const [ruleset, setRuleset] = useState<Ruleset>("uttt");
  const offered = useOffered();
  const script = offered.scriptOf(ruleset);
  const mayLookAhead = language === "python";
  const starter = { language, system, looksAhead: mayLookAhead && wantsToLookAhead };
  return (
    <>
      <Card title="2. Start from a working bot">
        <Select label="Language" value={language} choices={LANGUAGE_CHOICES} onChange={setLanguage} />
        {mayLookAhead && (
          <Checkbox
            label="One that looks ahead"
            hint="It tries out moves with Parlor's Python module. The plain one plays at random."
            checked={wantsToLookAhead}
            onChange={setWantsToLookAhead}
          />
        )}
        <Select label="Game" value={ruleset} choices={offered.choices()} onChange={setRuleset} />
        {script && <ScriptNote script={script} />}
        <CodeBlock shell label="the starter command">
          {newBotCommands(starter)}
        </CodeBlock>
      </Card>
      <Card title="3. Measure it">
        <p className="muted">This needs no server. It reports wins, Elo with its interval, and move times.</p>
        <CodeBlock shell label="the match command">
          {matchCommand(starter, ruleset, script)}
        </CodeBlock>
        <p className="muted">
          <Link href="/upload">Open games.jsonl here</Link> to see where each game was lost.
        </p>
      </Card>
      <ConnectCard starter={starter} ruleset={ruleset} />
    </>
  );
}

function ScriptNote({ script }: { script: ScriptInfo }) {
  const fileName = `${script.name}.js`;
  return (
    <p className="muted">
      Its rules are one script, which shows what a position holds:{" "}
      <a href={sourceOf(script)} download={fileName}>
        download {fileName}
      </a>
      {needsFile(script) ? ", and keep it beside your bot." : "."}
      {script.hidden && " Your bot is sent only what its seat may know."}
    </p>
  );
}

function ConnectCard({ starter, ruleset }: { starter: Starter; ruleset: Ruleset }) {
  const navigate = useNavigate();
  const { run, busy } = useAction();
  const server = useServerUrl();
  const site = useSite();
  const create = async () => navigate(await createMatch({ ruleset }));
  return (
    <Card title="4. Bring it to a table">
      <p className="muted">
        Create a match, and use its three words in place of “{SAMPLE_CODE}”. Then play your bot yourself, or set it
        against another.
      </p>
      <CodeBlock shell label="the connect command">
        {connectCommand(starter, server)}
      </CodeBlock>
      {site?.no_guests && <BotTokenNote />}
      <div className="row">
        <Button variant="primary" busy={busy} onClick={() => run(create)}>
          Create match
        </Button>
      </div>
    </Card>
  );
}
