// Simultaneous moves, as hidden moves in turn.

const ROUNDS = 10;
const CHOICES = ["cooperate", "defect"];
// By one's own choice, and then by the other's.
const PAYOFFS = { cooperate: { cooperate: 3, defect: 0 }, defect: { cooperate: 5, defect: 1 } };

export const name = "prisoners-dilemma";
export const title = "Prisoner's Dilemma";
export const seats = [2, 2];
export const longest = 2 * ROUNDS;
export const rules = `In each of ${ROUNDS} rounds, both choose without seeing the other's choice.
If both cooperate, each gets 3 points. If both defect, each gets 1. One who defects alone gets 5, and the other 0.`;

// `rounds` has a pair of choices for each round that is over. `pending` is seat 0's in this one.
export function start() {
  return { rounds: [], pending: null };
}

export function turn({ rounds, pending }) {
  if (rounds.length === ROUNDS) return null;
  return pending === null ? 0 : 1;
}

export function legal() {
  return CHOICES;
}

export function play({ rounds, pending }, move) {
  return pending === null ? { rounds, pending: move } : { rounds: [...rounds, [pending, move]], pending: null };
}

export function scores({ rounds }) {
  return [0, 1].map((seat) => rounds.reduce((sum, round) => sum + PAYOFFS[round[seat]][round[1 - seat]], 0));
}

// Having a view makes the game a hidden one. Only seat 0 may know its own pending choice.
export function view({ rounds, pending }, seat) {
  return { rounds, pending: pending === null || seat === 0 ? pending : "?" };
}

// Seat 1's choice ends the round, so all may see it at once.
export function shown(state, move, seat) {
  return turn(state) === 1 || seat === 0 ? move : "?";
}

export function draw(view, seat) {
  const { rounds } = view;
  const numbers = Array.from({ length: ROUNDS }, (_, round) => round + 1);
  const names = seat === null ? ["First", "Second"] : [0, 1].map((other) => (other === seat ? "You" : "They"));
  const cell = (player, round) => {
    const choice = rounds[round]?.[player];
    if (choice === undefined) return null;
    const text = choice[0].toUpperCase();
    const label = `${names[player]}, round ${round + 1}: ${choice}`;
    return { text, color: choice === "defect" ? "red" : "green", label, highlight: round === rounds.length - 1 };
  };
  const points = scores(view).map((score, player) => `${names[player]}: ${score}`);
  return [
    turn(view) === null ? "All rounds are played." : `Round ${rounds.length + 1} of ${ROUNDS}`,
    { grid: [0, 1].map((player) => numbers.map((_, round) => cell(player, round))), columns: numbers, rows: names },
    points.join("  ·  "),
    seat !== null && turn(view) === seat && { row: CHOICES.map((move) => ({ text: move, move })) },
  ];
}
