// @ts-check
// A game for Parlor. As it stands: mark a free square, and whoever makes three in a row across or down wins.
// The state is plain JSON, and all that changes must be in it.

/// <reference path="./parlor.d.ts" />
/** @typedef {{ squares: (number | null)[], mover: number }} State */

export const name = "my-game";
export const title = "My game";
export const seats = [2, 2];
export const longest = 16;
export const rules = "Take turns to place a disc. Three in a row, across or down, win.";

const SIDE = 4;
const ROWS = [0, 1, 2, 3];

/** @type {Parlor.Start<State>} */
export function start() {
  return { squares: Array(SIDE * SIDE).fill(null), mover: 0 };
}

/** @type {Parlor.Turn<State>} */
export function turn(state) {
  return winner(state) === null && state.squares.includes(null) ? state.mover : null;
}

/** @type {Parlor.Legal<State>} */
export function legal({ squares }) {
  return squares.flatMap((owner, square) => (owner === null ? [moveTo(square)] : []));
}

/** @type {Parlor.Play<State>} */
export function play(state, move) {
  state.squares[state.squares.findIndex((_, square) => moveTo(square) === move)] = state.mover;
  state.mover = 1 - state.mover;
  return state;
}

/** @type {Parlor.Scores<State>} */
export function scores(state) {
  return [0, 1].map((seat) => (seat === winner(state) ? 1 : 0));
}

/** A seat's number draws its disc, and a cell with a move can be tapped. @type {Parlor.Draw<State>} */
export function draw({ squares }) {
  const cells = squares.map((owner, square) => owner ?? { move: moveTo(square) });
  return {
    grid: ROWS.map((row) => cells.slice(row * SIDE, (row + 1) * SIDE)),
    columns: [..."abcd"],
    rows: [1, 2, 3, 4],
  };
}

/** @param {number} square */
function moveTo(square) {
  return `${"abcd"[square % SIDE]}${Math.floor(square / SIDE) + 1}`;
}

/** @param {State} state */
function winner({ squares }) {
  for (const [square, owner] of squares.entries()) {
    const steps = square % SIDE < SIDE - 2 ? [1, SIDE] : [SIDE];
    if (
      owner !== null &&
      steps.some((step) => squares[square + step] === owner && squares[square + 2 * step] === owner)
    ) {
      return owner;
    }
  }
  return null;
}
