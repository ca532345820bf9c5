// An open game for two, with a grid of pieces.

export const name = "connect-four";
export const title = "Connect Four";
export const seats = [2, 2];
export const longest = 42;
export const rules = "Drop a disc into a column. Four in a row win: across, up or aslant.";

const MOVES = ["1", "2", "3", "4", "5", "6", "7"];
const HEIGHT = 6;
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

// A column is a text of its discs' seats from the bottom, such as "010". `last` is the column played last.
export function start() {
  return { columns: MOVES.map(() => ""), discs: 0, last: null, winner: null };
}

export function turn({ discs, winner }) {
  return winner === null && discs < longest ? discs % 2 : null;
}

export function legal({ columns }) {
  return MOVES.filter((_, column) => columns[column].length < HEIGHT);
}

export function play(state, move) {
  const seat = turn(state);
  state.last = Number(move) - 1;
  state.columns[state.last] += seat;
  state.discs += 1;
  if (winningLine(state).length > 0) state.winner = seat;
  return state;
}

export function scores({ winner }) {
  return [0, 1].map((seat) => (seat === winner ? 1 : 0));
}

// The places of four or more through the last disc, or none.
function winningLine({ columns, last }) {
  const top = columns[last].length - 1;
  const seat = columns[last][top];
  for (let way = 0; way < DIRECTIONS.length; way++) {
    const across = DIRECTIONS[way][0];
    const up = DIRECTIONS[way][1];
    let from = 0;
    let to = 0;
    while (columns[last + (from - 1) * across]?.[top + (from - 1) * up] === seat) from--;
    while (columns[last + (to + 1) * across]?.[top + (to + 1) * up] === seat) to++;
    if (to - from >= 3) {
      return Array.from({ length: to - from + 1 }, (_, n) => [last + (from + n) * across, top + (from + n) * up]);
    }
  }
  return [];
}

export function draw(state) {
  const { columns, last, winner } = state;
  const marked = winner !== null ? winningLine(state) : last !== null ? [[last, columns[last].length - 1]] : [];
  const cell = (column, height) => ({
    shape: height < columns[column].length && "disc",
    color: height < columns[column].length && Number(columns[column][height]),
    // Every cell of a column drops a disc into it.
    move: columns[column].length < HEIGHT && MOVES[column],
    highlight: marked.some(([x, y]) => x === column && y === height),
  });
  const grid = [5, 4, 3, 2, 1, 0].map((height) => MOVES.map((_, column) => cell(column, height)));
  return { grid, fill: "blue", columns: MOVES };
}
