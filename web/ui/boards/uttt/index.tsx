import type { UtttState } from "@wire";
import { defineFamily } from "../family";
import { X_FIRST } from "../Mark";
import { placeName, squareOf } from "./geometry";
import { UTTT_SAMPLE } from "./sample";
import { UtttBoard } from "./UtttBoard";
import { UtttPicture } from "./UtttPicture";

export const uttt = defineFamily<UtttState>({
  title: "Ultimate Tic-Tac-Toe",
  blurb: "Your move picks the board where your opponent must play.",
  variants: [
    { ruleset: "uttt", title: "Ultimate Tic-Tac-Toe", label: "Classic", rule: "With no such line, it is a draw." },
    {
      ruleset: "uttt-count",
      title: "Ultimate Tic-Tac-Toe, most boards",
      label: "Most boards",
      rule: "With no such line, whoever has more boards wins.",
    },
  ],
  rules: [
    "The cell you pick sends your opponent to the board in the same position. If that board is won or full, they may play in any open one.",
    "Three in a row wins a small board, and three small boards in a row win the game.",
  ],
  marked: true,
  openingPlies: 4,
  typicalMoves: 55,
  Board: UtttBoard,
  Picture: UtttPicture,
  Cover: () => <UtttPicture state={UTTT_SAMPLE} moves={[]} turn={0} marks={X_FIRST} />,
  prompt: ({ next }) => (next == null ? ", in any open board" : `, in the ${placeName(next)} board`),
  describe: (move) => {
    const { board, cell } = squareOf(move);
    return `${placeName(board)} board, ${placeName(cell)} cell`;
  },
  outcome: ({ line }, winner) => {
    if (winner === null) return ": nobody has three boards in a row";
    return line ? " with three boards in a row" : " with more boards";
  },
});
