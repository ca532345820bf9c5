import type { Cell, Color, Picture } from "@wire";

/** Reads a sketch such as "a.b", with a cell for each letter. */
function sketched(rows: string, key: Record<string, Cell>, fill?: Color): Picture {
  const cells = rows.split(" ").map((row) => [...row].map((letter) => key[letter] ?? {}));
  return { parts: [{ kind: "grid", cells, fill }] };
}

const disc = (color: Color): Cell => ({ shape: "disc", color });
const dice = (...faces: string[]) => ({
  kind: "row" as const,
  cells: faces.map((text): Cell => ({ shape: "die", text })),
});

/** The scripts that come with every `parlor`, each with its picture for the home page. */
export const BUNDLED = new Map<string, Picture>([
  ["connect-four", sketched("...a ..ab .abb abab", { a: disc("seat0"), b: disc("seat1") }, "blue")],
  ["reversi", sketched("..b. .wb. .bww ..b.", { b: disc("black"), w: disc("white") }, "green")],
  ["prisoners-dilemma", sketched("cd dc", { c: { text: "C", color: "green" }, d: { text: "D", color: "red" } })],
  ["liars-dice", { parts: [dice("5", ""), dice("", "2")] }],
]);
