import type { TicTacToeState } from "@wire";
import { diagram } from "../diagram";
import { defineFamily } from "../family";
import { X_FIRST } from "../Mark";
import { TicTacToeBoard, TicTacToePicture } from "./TicTacToeBoard";

const COVER = { size: 3, run: 3, cells: diagram("X.O OX. ..."), line: null };

const inARow = (run: number) => `${["three", "four", "five"][run - 3] ?? run} in a row`;

export const ticTacToe = defineFamily<TicTacToeState>({
  title: "Tic-Tac-Toe",
  blurb: "The classic, or 5×5. The hard house never loses.",
  variants: [
    { ruleset: "tictactoe", title: "Tic-Tac-Toe", label: "3×3", rule: "It takes three to make a line." },
    {
      ruleset: "tictactoe-5x5-4",
      title: "Tic-Tac-Toe 5×5, four in a row",
      label: "5×5, four",
      rule: "It takes four to make a line.",
    },
    {
      ruleset: "tictactoe-5x5",
      title: "Tic-Tac-Toe 5×5, five in a row",
      label: "5×5, five",
      rule: "It takes five to make a line.",
    },
  ],
  rules: [
    "Take turns to mark an empty square.",
    "The first line across, down or corner-wise wins. A full board with no line is a draw.",
  ],
  marked: true,
  openingPlies: 1,
  typicalMoves: 14,
  Board: TicTacToeBoard,
  Picture: TicTacToePicture,
  Cover: () => <TicTacToePicture state={COVER} moves={[]} turn={0} marks={X_FIRST} />,
  prompt: ({ run }) => `: make ${inARow(run)}`,
  describe: (move) => {
    const [row = 0, column = 0] = move.split(",").map(Number);
    return `row ${row + 1}, column ${column + 1}`;
  },
  outcome: ({ run }, winner) => (winner === null ? ": the board is full" : ` with ${inARow(run)}`),
});
