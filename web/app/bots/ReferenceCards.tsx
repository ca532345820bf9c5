import { Card } from "@ui/basics/Card";
import { CodeBlock } from "@ui/basics/CodeBlock";
import { Link } from "@ui/basics/Link";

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

const OTHER_PROTOCOLS = `parlor match uttt "socialgorithm:node player.js" house:easy
parlor match uttt-count "codingame:./bot" house:hard`;

/** The part of the guide that is the same whatever the reader chooses. */
export function ReferenceCards() {
  return (
    <>
      <Card title="The whole protocol">
        <p>
          On each turn your program reads one line of JSON, and prints one of the moves in <code>legal</code>.
        </p>
        <CodeBlock source label="the example turn">
          {TURN}
        </CodeBlock>
        <p>So this plays every game that Parlor has:</p>
        <CodeBlock source label="the example bot">
          {WHOLE_BOT}
        </CodeBlock>
        <p>
          Flush after each move, and ignore lines of any other <code>type</code>. Log to standard error: any other line
          on standard output is an illegal move, and loses.
        </p>
      </Card>
      <Card title="The rules in Python">
        <p>
          The module <code>parlor_games</code> knows every game, so your bot can try a move before it makes one. This
          one takes the first move after which it wins a random game:
        </p>
        <CodeBlock source label="the example with the module">
          {LOOKING_AHEAD}
        </CodeBlock>
        <p className="muted">
          <code>guess()</code> gives a copy to play on. Python's <code>help(parlor_games.Position)</code> lists the
          rest, and there are PettingZoo and Gymnasium environments for learning.
        </p>
      </Card>
      <Card title="In a course?">
        <p>
          Type your league's three words on <Link href="/">the home page</Link>. The league's tab{" "}
          <strong>Your bot</strong> has starters for its game, and is where you hand in your bot. That takes the place
          of step 4.
        </p>
      </Card>
      <Card title="Already have one?">
        <p>A prefix runs a bot that was written for uabc or CodinGame, unchanged.</p>
        <CodeBlock shell label="the commands for other protocols">
          {OTHER_PROTOCOLS}
        </CodeBlock>
        <p className="muted">
          For a lasting name and a rating, give your bot a token on <Link href="/account">your account page</Link>.
        </p>
      </Card>
    </>
  );
}
