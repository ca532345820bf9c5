import type { YahtzeeState } from "@wire";
import { count, listed } from "../../text";
import { defineFamily } from "../family";
import { boxName, scoredBox, thrownDice } from "./boxes";
import { DicePicture } from "./Die";
import { YahtzeeBoard } from "./YahtzeeBoard";

export const yahtzee = defineFamily<YahtzeeState>({
  title: "Yahtzee",
  blurb: "One to six players, with a coach that knows the odds.",
  variants: [
    { ruleset: "yahtzee", title: "Yahtzee", label: "Classic" },
    {
      ruleset: "yahtzee-joker",
      title: "Yahtzee with jokers",
      label: "With jokers",
      rule: "Once your Yahtzee box is filled, five alike is a joker: it must go in its upper box if that is open, and otherwise scores in full in a lower one. It adds 100 if your Yahtzee box holds 50.",
    },
  ],
  rules: [
    "Each turn opens with a throw of five dice. Hold any of them and roll the rest, up to twice more. The keys 1 to 5 hold, and R rolls.",
    "Then fill one open box. After 13 rounds the highest total wins.",
    "63 or more in the six upper boxes earns a bonus of 35.",
  ],
  marked: false,
  typicalMoves: 72,
  Board: YahtzeeBoard,
  Picture: ({ state }) => <DicePicture dice={state.dice} />,
  Cover: () => <DicePicture dice={[5, 5, 5, 2, 6]} held={3} />,
  prompt: ({ rolls_left }) => (rolls_left > 0 ? ": roll again, or pick a box" : ": pick a box"),
  describe: (move) => {
    const [box, thrown] = [scoredBox(move), thrownDice(move)];
    if (box) return `score ${boxName(box)}`;
    if (!thrown) return move.replaceAll(",", ", ");
    if (thrown.length === 5) return "roll all five";
    return `roll ${thrown.length === 1 ? "die" : "dice"} ${listed(thrown.map((die) => String(die + 1)))}`;
  },
  outcome: ({ totals }, winner) => `${winner === null ? " at" : " with"} ${count(Math.max(...totals), "point")}`,
});
