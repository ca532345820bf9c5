import type { UtttState } from "@wire";
import { diagram } from "../diagram";

const BOARDS = "O.....O.X XO..X...X .O....X.X .O...X... ....X.OOO ..OX.OX.O .X.OXO.X. .XX..X.O. X.OO.XX.O";

export const UTTT_SAMPLE: UtttState = {
  cells: BOARDS.split(" ").map(diagram),
  winners: diagram(".X. .OO X.."),
  closed: diagram(".X. .OO X..").map((winner) => winner !== null),
  next: 3,
  line: null,
};
