import { accounts } from "./accounts.ts";
import { idle, spectators, watchGame } from "./crowds.ts";
import { deadline } from "./deadline.ts";
import { history } from "./history.ts";
import { largeContest, watchLobby } from "./large-contest.ts";
import { largeLeague } from "./large-league.ts";
import { MOVES, moves } from "./moves.ts";
import { runner } from "./runner.ts";
import { tournament } from "./tournament.ts";

const BENCHMARKS: Record<string, () => Promise<void>> = {
  moves,
  spectators,
  idle,
  history,
  accounts,
  tournament,
  "large-contest": largeContest,
  runner,
  deadline,
  "large-league": largeLeague,
};

const names = process.argv.slice(2);
if (names[0] === "--watch-game") {
  await watchGame(names[1] ?? "", names[2] ?? "", Number(names[3]));
} else if (names[0] === "--watch-lobby") {
  await watchLobby(names[1] ?? "", names[2] ?? "", Number(names[3]));
} else {
  for (const name of names.length > 0 ? names : Object.keys(BENCHMARKS)) {
    const benchmark = BENCHMARKS[name] ?? MOVES[name];
    if (!benchmark) throw new Error(`choose from: ${Object.keys({ ...BENCHMARKS, ...MOVES }).join(", ")}`);
    await benchmark();
  }
}
// The peers' clients keep timers going.
process.exit(0);
