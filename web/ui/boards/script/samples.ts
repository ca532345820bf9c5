import type { Cell, Color, Picture, ScriptInfo, Shape } from "@wire";
import { range } from "../../text";
import type { Offer } from "./offer";
import { colorOfSeat, type Grid, type Row } from "./picture";

/** Made-up scripts and pictures for stories and tests. */

export const SCRIPT: ScriptInfo = {
  name: "liars-dice",
  title: "Liar's Dice",
  sha256: "5a".repeat(32),
  fewest_seats: 2,
  most_seats: 6,
  ratable: true,
  hidden: true,
  chance: true,
  rules: "Everyone throws three dice in secret.\nBid higher, or call the last bid a lie.",
};

export const offerOf = (...legal: string[]): Offer => ({
  legal: new Set(legal),
  pointed: null,
  onPoint: () => {},
  onMove: () => {},
});

export const COLUMNS = [..."1234567"];

export const FOUR_GRID: Grid = {
  kind: "grid",
  fill: "blue",
  columns: COLUMNS,
  cells: "....... ....... ....... ...1... ..10... .0010..".split(" ").map((line, row) =>
    [...line].map((seat, column): Cell => {
      const piece = seat === "." ? {} : { shape: "disc" as const, color: colorOfSeat(Number(seat)) };
      return { ...piece, move: COLUMNS[column], highlight: row === 3 && column === 3 };
    }),
  ),
};
export const FOUR: Picture = { parts: [FOUR_GRID] };

const FILES = [..."abcdefgh"];
export const REVERSI_LEGAL = ["c3", "e3", "c5"];
const REVERSI_DISCS = new Map<string, Color>([
  ["d3", "black"],
  ["d4", "black"],
  ["e4", "black"],
  ["d5", "black"],
  ["e5", "white"],
]);

function reversiCell(square: string): Cell {
  const color = REVERSI_DISCS.get(square);
  if (color) return { shape: "disc", color, highlight: square === "d3" };
  return REVERSI_LEGAL.includes(square) ? { move: square } : {};
}

const RANKS = [..."12345678"];
export const REVERSI: Picture = {
  parts: [
    {
      kind: "grid",
      fill: "green",
      columns: FILES,
      rows: RANKS,
      cells: RANKS.map((rank) => FILES.map((file) => reversiCell(file + rank))),
    },
    { kind: "text", text: "Black 4, white 1. White to move." },
  ],
};

export function hand(seat: number, label: string, ...faces: string[]): Row {
  return { kind: "row", label, color: colorOfSeat(seat), cells: faces.map((text) => ({ shape: "die", text })) };
}

export const DICE: Picture = {
  parts: [
    hand(0, "You", "2", "5", "5"),
    hand(1, "Seat 2", "", "", ""),
    { kind: "text", text: "Seat 2 bid 1 × 3.", color: "seat1" },
  ],
};

/** Every bid on so many dice. */
export const bids = (dice: number) => range(6 * dice).map((bid) => `bid ${Math.floor(bid / 6) + 1} ${(bid % 6) + 1}`);

export const CHOICES: Row = { kind: "row", cells: ["cooperate", "defect"].map((move) => ({ text: move, move })) };

export const WORDS_GRID: Grid = {
  kind: "grid",
  columns: ["First", "Second"],
  rows: ["1", "2"],
  cells: [
    [{ text: "cooperate" }, { text: "defect", color: "red" }],
    [
      { text: "defect", color: "red", highlight: true },
      { text: "defect", fill: "yellow" },
    ],
  ],
};

const SHAPES: Shape[] = ["disc", "ring", "cross", "square", "triangle", "diamond", "star", "die", "card"];
const HUES: Color[] = ["ink", "muted", "red", "orange", "yellow", "green", "blue", "purple", "black", "white"];

/** Every shape in every seat's colour, and then in the others with writing. */
export const EVERYTHING: Picture = {
  parts: [
    {
      kind: "grid",
      cells: [
        ...range(6).map((seat) => SHAPES.map((shape) => ({ shape, color: colorOfSeat(seat) }))),
        SHAPES.map((shape, index) => ({ shape, color: HUES[index], text: "12" })),
      ],
    },
    { kind: "row", cells: HUES.map((color) => ({ shape: "disc", color })) },
    { kind: "row", label: "Chips", cells: HUES.map((fill) => ({ text: fill, fill })) },
    {
      kind: "row",
      label: "Your hand",
      cells: ["A♠", "10♥", "Skip a turn", ""].map((text) => ({ shape: "card", text, move: text && `play ${text}` })),
    },
  ],
};
