// An open game with a pass, and with points.

export const name = "reversi";
export const title = "Reversi";
export const seats = [2, 2];
export const longest = 120;
export const rules = `Black moves first. Place a disc so that it traps a line of the other colour, which then turns over.
With no such place you pass. When neither can move, the most discs win.`;

const FILES = [..."abcdefgh"];
const RANKS = [..."12345678"];
const SQUARES = RANKS.flatMap((rank) => FILES.map((file) => file + rank));
const DISCS = "xo";
const EMPTY = ".";

// For each square, the squares that lie beyond it in each direction. Constants are fine: they never change.
const RAYS = SQUARES.map((_, square) => {
  const rays = [];
  for (const down of [-1, 0, 1]) {
    for (const across of down === 0 ? [-1, 1] : [-1, 0, 1]) {
      const ray = [];
      let row = Math.floor(square / 8) + down;
      let column = (square % 8) + across;
      for (; row >= 0 && row < 8 && column >= 0 && column < 8; row += down, column += across)
        ray.push(8 * row + column);
      if (ray.length > 1) rays.push(ray);
    }
  }
  return rays;
});

// The board is one string in reading order, from a1 to h8: x for black, o for white.
export function start() {
  return { board: `${EMPTY.repeat(27)}ox${EMPTY.repeat(6)}xo${EMPTY.repeat(27)}`, mover: 0, last: null };
}

export function turn({ board, mover }) {
  const canMove = (seat) => SQUARES.some((_, square) => canPlace(board, square, seat));
  return canMove(mover) || canMove(1 - mover) ? mover : null;
}

export function legal({ board, mover }) {
  const places = SQUARES.filter((_, square) => canPlace(board, square, mover));
  return places.length > 0 ? places : ["pass"];
}

export function play({ board, mover }, move) {
  const cells = board.split("");
  if (move !== "pass") {
    const square = SQUARES.indexOf(move);
    cells[square] = DISCS[mover];
    for (const ray of RAYS[square]) {
      for (const turned of ray.slice(0, trapped(board, ray, mover))) cells[turned] = DISCS[mover];
    }
  }
  return { board: cells.join(""), mover: 1 - mover, last: move };
}

export function scores({ board }) {
  return [...DISCS].map((disc) => board.split(disc).length - 1);
}

// How many of the opponent's discs lie between the ray's start and one of the seat's own.
function trapped(board, ray, seat) {
  let count = 0;
  while (count < ray.length && board[ray[count]] === DISCS[1 - seat]) count++;
  return count > 0 && board[ray[count]] === DISCS[seat] ? count : 0;
}

function canPlace(board, square, seat) {
  if (board[square] !== EMPTY) return false;
  const rays = RAYS[square];
  const theirs = DISCS[1 - seat];
  // The house calls this millions of times, so most rays are ruled out by their first square.
  for (let index = 0; index < rays.length; index++) {
    if (board[rays[index][0]] === theirs && trapped(board, rays[index], seat) > 0) return true;
  }
  return false;
}

export function draw(state) {
  const moves = legal(state);
  const cell = (square) => {
    const color = { x: "black", o: "white" }[state.board[SQUARES.indexOf(square)]];
    return { shape: color && "disc", color, move: moves.includes(square) && square, highlight: square === state.last };
  };
  const [black, white] = scores(state);
  const toMove = ["Black to move.", "White to move."][turn(state)] ?? "";
  return [
    { grid: RANKS.map((rank) => FILES.map((file) => cell(file + rank))), fill: "green", columns: FILES, rows: RANKS },
    `Black (seat 1) has ${black}, and white (seat 2) has ${white}. ${toMove}`,
  ];
}
