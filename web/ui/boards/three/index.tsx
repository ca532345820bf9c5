import type { ThreeState } from "@wire";
import { defineFamily } from "../family";
import { figure, signed } from "./numbers";
import { ThreeBoard } from "./ThreeBoard";
import { ThreePicture } from "./ThreePicture";

const COVER = [
  { seat: 0, input: 56, action: 1, output: 19 },
  { seat: 1, input: 19, action: -1, output: 6 },
];

export const three = defineFamily<ThreeState>({
  title: "Game of Three",
  blurb: "Add −1, 0 or +1, divide by three, and reach 1 first.",
  variants: [{ ruleset: "three", title: "Game of Three", label: "Classic" }],
  rules: [
    "Add −1, 0 or +1 to the number so that three divides it. A third of the sum goes to your opponent.",
    "Whoever reaches 1 wins. A sum that three does not divide loses at once.",
    "The keys −, 0 and + play those moves.",
  ],
  marked: false,
  opening: { label: "Start number", entry: (typed) => `start ${typed}` },
  typicalMoves: 8,
  Board: ThreeBoard,
  Picture: ThreePicture,
  Cover: () => <ThreePicture state={{ number: 6, steps: COVER }} />,
  prompt: ({ number }) => `: make ${figure(number ?? 0)} divisible by three`,
  describe: (move) => {
    const start = move.match(/^start (\d+)$/)?.[1];
    return start ? `start with ${figure(BigInt(start))}` : `add ${signed(Number(move))}`;
  },
  outcome: ({ steps }) => {
    const last = steps.at(-1);
    return last && last.output == null
      ? `: three does not divide ${figure(last.input + last.action)}`
      : " by reaching 1";
  },
});
