import { BotTokenNote } from "@ui/account/BotTokenNote";
import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { CodeBlock } from "@ui/basics/CodeBlock";
import { Checkbox, Segmented, Select } from "@ui/basics/Field";
import { Link } from "@ui/basics/Link";
import { PageHeading } from "@ui/basics/PageHeading";
import { BUNDLED } from "@ui/boards/script/bundled";
import { pythonOn, type System } from "@ui/system";
import { range } from "@ui/text";
import type { Ruleset } from "@wire";
import { useState } from "react";
import { useNavigate } from "react-router";
import { createMatch } from "../home/begin";
import { useAction } from "../hooks/useAction";
import { useTitle } from "../hooks/usePage";
import { useOffered } from "../hooks/useRulesets";
import { sourceOf } from "../net/scripts";
import { useServerUrl } from "../shell/useServerUrl";
import { useSite } from "../shell/useSite";
import { InstallCard } from "./InstallCard";
import { guessPlatform, systemOfPlatform } from "./installing";

const languagesOn = (system: System) => [
  { value: "python", label: "Python", run: `${pythonOn(system)} bot.py` },
  { value: "javascript", label: "JavaScript", run: "node bot.js" },
  { value: "rust", label: "Rust", build: "rustc -O bot.rs", run: "./bot" },
  { value: "cpp", label: "C++", build: "c++ -std=c++17 -O2 -o bot bot.cpp", run: "./bot" },
  { value: "java", label: "Java", run: "java Bot.java" },
];

const WHOLE_BOT = `import json, random, sys

for line in sys.stdin:
    position = json.loads(line)
    if position["type"] == "turn":
        print(random.choice(position["legal"]), flush=True)`;

const LOOKING_AHEAD = `from parlor_games import run_bot

def choose(position):
    seat = position.turn
    for move in position.legal():
        game = position.guess()
        game.play(move)
        if game.playout()[seat] > 0:
            break
    return move

run_bot(choose)`;

const TURN = `{"type": "turn", "ruleset": "tictactoe", "seat": 1,
 "time_ms": 1000, "moves": ["1,1"],
 "legal": ["0,0", "0,1", …], "state": {…}, …}`;

export default function WriteABotPage() {
  useTitle("Write a bot");
  const navigate = useNavigate();
  const { run, busy } = useAction();
  const [lang, setLang] = useState("python");
  const [ruleset, setRuleset] = useState<Ruleset>("uttt");
  const [wantsSearch, setWantsSearch] = useState(false);
  const [platform, setPlatform] = useState(() => guessPlatform(navigator.userAgent));
  const languages = languagesOn(systemOfPlatform(platform));
  const language = languages.find(({ value }) => value === lang);
  const searches = wantsSearch && lang === "python";
  const server = useServerUrl();
  const site = useSite();
  const player = `"${language?.run}"`;
  const offered = useOffered();
  const script = offered.scriptOf(ruleset);
  // A server's own script is not in the reader's `parlor`, so they need its file.
  const rules = script && !BUNDLED.has(ruleset) ? `${ruleset}.js` : ruleset;
  const seats = script ? Math.min(Math.max(script.fewest_seats, 2), script.most_seats) : 2;
  const table = [player, ...range(seats - 1).map(() => "house:easy")].join(" ");
  return (
    <>
      <PageHeading title="Write a bot">
        A bot reads a position and prints a move. Your first can be playing in five minutes.
      </PageHeading>
      <div className="columns">
        <div className="stack">
          <InstallCard platform={platform} onChange={setPlatform} />
          <Card title="2. Start from a working bot">
            <Segmented label="Language" value={lang} choices={languages} onChange={setLang} />
            {lang === "python" && (
              <Checkbox
                label="One that looks ahead"
                hint="It tries out moves with Parlor's Python module. The plain one plays at random."
                checked={wantsSearch}
                onChange={setWantsSearch}
              />
            )}
            <Select label="Game" value={ruleset} choices={offered.choices()} onChange={setRuleset} />
            {script && (
              <p className="muted">
                Its rules are one script, which shows what a position holds:{" "}
                <a href={sourceOf(script)} download={`${ruleset}.js`}>
                  download {ruleset}.js
                </a>
                {rules === ruleset ? "." : ", and keep it beside your bot."}
                {script.hidden && " Your bot is sent only what its seat may know."}
              </p>
            )}
            <CodeBlock shell label="the starter command">
              {[`parlor new-bot --lang ${lang}${searches ? " --search" : ""}`, language?.build]
                .filter(Boolean)
                .join("\n")}
            </CodeBlock>
          </Card>
          <Card title="3. Measure it">
            <p className="muted">This needs no server. It reports wins, Elo with its interval, and move times.</p>
            <CodeBlock
              shell
              label="the match command"
            >{`parlor match ${rules} ${table} --games ${searches ? 10 : 100} --out games.jsonl`}</CodeBlock>
            <p className="muted">
              <Link href="/upload">Open games.jsonl here</Link> to see where each game was lost.
            </p>
          </Card>
          <Card title="4. Bring it to a table">
            <p className="muted">
              Create a match, and use its three words in place of these. Then play your bot yourself, or set it against
              another.
            </p>
            <CodeBlock
              shell
              label="the connect command"
            >{`parlor connect "kitten sky lamp" ${player} --server ${server}`}</CodeBlock>
            {site?.no_guests && <BotTokenNote />}
            <div className="row">
              <Button
                variant="primary"
                busy={busy}
                onClick={() => run(async () => navigate(await createMatch({ ruleset })))}
              >
                Create match
              </Button>
            </div>
          </Card>
        </div>
        <div className="stack">
          <Card title="The whole protocol">
            <p>
              On each turn your program reads one line of JSON, and prints one of the moves in <code>legal</code>.
            </p>
            <CodeBlock label="the example turn">{TURN}</CodeBlock>
            <p>So this plays every game that Parlor has:</p>
            <CodeBlock label="the example bot">{WHOLE_BOT}</CodeBlock>
            <p>
              Flush after each move, and ignore lines of any other <code>type</code>. Log to standard error: any other
              line on standard output is an illegal move, and loses.
            </p>
          </Card>
          <Card title="The rules in Python">
            <p>
              The module <code>parlor_games</code> knows every game, so your bot can try a move before it makes one.
              This one takes the first move after which it wins a random game:
            </p>
            <CodeBlock label="the example with the module">{LOOKING_AHEAD}</CodeBlock>
            <p className="muted">
              <code>guess()</code> gives a copy to play on. Python's <code>help(parlor_games.Position)</code> lists the
              rest, and there are PettingZoo and Gymnasium environments for learning.
            </p>
          </Card>
          <Card title="In a course?">
            <p>
              Type your league's three words on <Link href="/">the home page</Link>. Its tab <strong>Your bot</strong>{" "}
              has starters for the league's own game, and is where you hand in your bot. That takes the place of step 4.
            </p>
          </Card>
          <Card title="Already have one?">
            <p>A prefix runs a bot that was written for uabc or CodinGame, unchanged.</p>
            <CodeBlock shell label="the commands for other protocols">
              {
                'parlor match uttt "socialgorithm:node player.js" house:easy\nparlor match uttt-count "codingame:./bot" house:hard'
              }
            </CodeBlock>
            <p className="muted">
              For a lasting name and a rating, give your bot a token on <Link href="/account">your account page</Link>.
            </p>
          </Card>
        </div>
      </div>
    </>
  );
}
