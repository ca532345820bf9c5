// A Parlor bot for any ruleset: it reads one position a line and prints one move a turn.

function choose(turn) {
  // Make it smarter here. turn.state is the board and turn.time_ms your time.
  // To log, use console.error: standard output is only for moves.
  return turn.legal[Math.floor(Math.random() * turn.legal.length)];
}

async function main() {
  const { createInterface } = await import("node:readline");
  for await (const line of createInterface({ input: process.stdin })) {
    const message = JSON.parse(line);
    if (message.type === "turn") console.log(choose(message));
  }
}

main();
