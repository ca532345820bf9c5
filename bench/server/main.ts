import { idle, spectators, watchGame } from "./crowds.ts";
import { history } from "./history.ts";
import { moves } from "./moves.ts";
import { tournament } from "./tournament.ts";

const BENCHMARKS: Record<string, () => Promise<void>> = { moves, spectators, idle, history, tournament };

const names = process.argv.slice(2);
if (names[0] === "--watch-game") {
  await watchGame(names[1] ?? "", names[2] ?? "", Number(names[3]));
} else {
  for (const name of names.length > 0 ? names : Object.keys(BENCHMARKS)) {
    const benchmark = BENCHMARKS[name];
    if (!benchmark) throw new Error(`choose from: ${Object.keys(BENCHMARKS).join(", ")}`);
    await benchmark();
  }
}
// The peers' clients keep timers going.
process.exit(0);
