import type { YahtzeeCard } from "@wire";

export interface Box {
  id: string;
  name: string;
  note: string;
}

export const UPPER: readonly Box[] = ["Ones", "Twos", "Threes", "Fours", "Fives", "Sixes"].map((name, face) => ({
  id: name.toLowerCase(),
  name,
  note: `sum of ${face + 1}s`,
}));

export const LOWER: readonly Box[] = [
  { id: "three-of-a-kind", name: "Three of a kind", note: "all dice" },
  { id: "four-of-a-kind", name: "Four of a kind", note: "all dice" },
  { id: "full-house", name: "Full house", note: "25" },
  { id: "small-straight", name: "Small straight", note: "run of four, 30" },
  { id: "large-straight", name: "Large straight", note: "run of five, 40" },
  { id: "chance", name: "Chance", note: "all dice" },
  { id: "yahtzee", name: "Yahtzee", note: "five alike, 50" },
];

/** The figure printed on a scorecard, for the bar that fills towards it. The server awards the bonus. */
export const BONUS_AT = 63;

export const boxName = (id: string) => [...UPPER, ...LOWER].find((box) => box.id === id)?.name ?? id;

export const isFull = (card: YahtzeeCard) => [...UPPER, ...LOWER].every((box) => card.boxes[box.id] != null);

/** The box that a `score` move names. */
export const scoredBox = (move?: string | null) => (move?.startsWith("score ") ? move.slice(6) : null);

/** The positions that a `roll` move throws again. */
export const thrownDice = (move?: string | null) =>
  move?.startsWith("roll ") ? move.slice(5).split(",").map(Number) : null;
