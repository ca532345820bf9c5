// Chance, hidden information and a table of up to six.

const DICE_EACH = 3;
const FACES = [1, 2, 3, 4, 5, 6];

export const name = "liars-dice";
export const title = "Liar's Dice";
export const seats = [2, 6];
// Each round costs a die, and has at most a throw of every die, every bid and a call.
export const longest = 6 * DICE_EACH * (7 * 6 * DICE_EACH + 1);
export const rules = `Everyone throws ${DICE_EACH} dice in secret. "bid 3 5" claims at least three fives on the whole table.
On your turn, bid more dice, or as many of a higher face, or call "liar". No face is wild.
After a call, whoever was wrong loses a die, and all throw again. The last with any dice wins.`;

// `counts` is how many dice each seat has left, and `dice` their faces in this round.
// `out` lists those who have none, in order, and `reveal` is how the last round ended.
export function start(seats) {
  const counts = Array(seats).fill(DICE_EACH);
  return { counts, dice: counts.map(() => []), mover: 0, bid: null, out: [], reveal: null };
}

export function turn(state) {
  if (state.out.length === state.counts.length - 1) return null;
  return thrower(state) >= 0 ? "chance" : state.mover;
}

// The dice are thrown one at a time, so that chance has six entries and not thousands.
export function legal(state) {
  if (thrower(state) >= 0) return FACES.map((face) => `die ${face}`);
  const { bid } = state;
  const moves = bid === null ? [] : ["liar"];
  const total = state.counts.reduce((sum, count) => sum + count);
  for (let count = bid?.count ?? 1; count <= total; count++) {
    for (let face = count === bid?.count ? bid.face + 1 : 1; face <= 6; face++) moves.push(`bid ${count} ${face}`);
  }
  return moves;
}

export function play(state, move) {
  const [word, first, second] = move.split(" ");
  if (word === "die") {
    state.dice[thrower(state)].push(Number(first));
  } else if (word === "bid") {
    state.bid = { seat: state.mover, count: Number(first), face: Number(second) };
    state.mover = nextWithDice(state, state.mover + 1);
  } else {
    const { bid, dice } = state;
    const found = dice.flat().filter((face) => face === bid.face).length;
    const loser = found >= bid.count ? state.mover : bid.seat;
    state.counts[loser] -= 1;
    if (state.counts[loser] === 0) state.out.push(loser);
    return {
      ...state,
      dice: dice.map(() => []),
      mover: nextWithDice(state, loser),
      bid: null,
      reveal: { dice, bid, found, loser },
    };
  }
  return state;
}

// The longer a seat lasts, the more it scores.
export function scores({ counts, out }) {
  return counts.map((_, seat) => (out.includes(seat) ? out.indexOf(seat) : out.length));
}

// The first seat that has dice left to throw, or -1.
function thrower({ counts, dice }) {
  return counts.findIndex((count, seat) => dice[seat].length < count);
}

function nextWithDice({ counts }, from) {
  let seat = from % counts.length;
  while (counts[seat] === 0) seat = (seat + 1) % counts.length;
  return seat;
}

// A seat sees its own faces, and null for each of the others'.
export function view(state, seat) {
  return { ...state, dice: state.dice.map((faces, owner) => (owner === seat ? faces : faces.map(() => null))) };
}

export function shown(state, move, seat) {
  return turn(state) === "chance" && thrower(state) !== seat ? "die ?" : move;
}

// A whole state that would give this view. It lets the house think ahead without seeing any hidden die.
export function guess(view, _seat, random) {
  return { ...view, dice: view.dice.map((faces) => faces.map((face) => face ?? FACES[random(6)])) };
}

export function draw(view, seat) {
  const { dice, bid, reveal } = view;
  const nameOf = (player) => (player === seat ? "You" : `Seat ${player + 1}`);
  const inWords = ({ count, face }) => `${count} × ${face}`;
  const hands = (all, markedFace) =>
    all
      .map((faces, player) => ({
        row: faces.map((face) => ({ shape: "die", text: face, highlight: face === markedFace })),
        label: nameOf(player),
        color: player,
      }))
      .filter(({ row }) => row.length > 0);

  const ending =
    reveal &&
    `${inWords(reveal.bid)} was called, with ${reveal.found} on the table. ${nameOf(reveal.loser)} lost a die.`;
  if (turn(view) === null) return [...hands(reveal.dice, reveal.bid.face), ending];
  const lastDice = reveal?.dice.filter((faces) => faces.length > 0).map((faces) => faces.join(" "));
  return [
    ...hands(dice),
    bid === null
      ? "No bid yet. A bid is a count, then a face."
      : { text: `${nameOf(bid.seat)} bid ${inWords(bid)}.`, color: bid.seat },
    reveal && { text: `Last round: ${ending} The dice were ${lastDice.join(" | ")}.`, color: "muted" },
  ];
}
