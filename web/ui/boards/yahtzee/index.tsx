import type { YahtzeeState } from "@wire";
import { defineFamily } from "../family";
import { DicePicture } from "./Die";
import { describe, outcome } from "./wording";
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
  describe,
  outcome,
});
