export type Ruleset = "uttt" | "uttt-count" | "tictactoe" | "tictactoe-5x5" | "tictactoe-5x5-4" | "three" | "yahtzee" | "yahtzee-joker";
export interface UtttState { cells: (number|null)[][]; winners: (number|null)[]; closed: boolean[]; next: number|null; line: number[]|null }
export interface TicTacToeState { size: number; run: number; cells: (number|null)[]; line: number[]|null }
export interface ThreeStep { seat: number; input: number; action: number; output: number|null }
export interface ThreeState { number: number|null; turn_number: number; input: number|null; action: number|null; output: number|null; steps: ThreeStep[] }
export interface YahtzeeCard { boxes: Record<string, number|null>; upper: number; bonus: number; extra: number; total: number }
export interface YahtzeeState { round: number; dice: number[]|null; rolls_left: number; options: Record<string, number>; cards: YahtzeeCard[]; totals: number[] }
export type State = UtttState | TicTacToeState | ThreeState | YahtzeeState;
