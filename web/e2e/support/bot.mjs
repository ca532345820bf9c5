// Plays the first or the last legal move, or prints something that is no move at all.
import { createInterface } from "node:readline";

const manner = process.argv[2];

for await (const line of createInterface(process.stdin)) {
  const { type, legal } = JSON.parse(line);
  if (type === "turn") console.log(manner === "babble" ? "<i>thinking</i>" : legal.at(manner === "last" ? -1 : 0));
}
