// No picture, a die, three or four seats, markup wherever there is text, and a name that every object has.

const MARKUP = '<img src="x" onerror="document.title=1">';

export const name = "constructor";
export const title = "<b>Pebbles</b> & a very, very, very long title";
export const seats = [3, 4];
export const longest = 12;
export const rules = `Take one or two pebbles. Whoever takes the last wins.\n${MARKUP}`;

export const start = (seats) => ({ seats, pebbles: null, mover: 1, note: MARKUP });

export function turn({ pebbles, mover }) {
  if (pebbles === null) return "chance";
  return pebbles === 0 ? null : mover;
}

export function legal({ pebbles }) {
  return pebbles === null ? ["heap 8", "heap 9"] : ["take 1", "take 2"].slice(0, pebbles);
}

export function play(state, move) {
  const number = Number(move.split(" ")[1]);
  if (state.pebbles === null) return { ...state, pebbles: number };
  const pebbles = state.pebbles - number;
  return { ...state, pebbles, mover: pebbles === 0 ? state.mover : (state.mover + 1) % state.seats };
}

export const scores = ({ seats, mover }) => Array.from({ length: seats }, (_, seat) => (seat === mover ? 10 : -5));
