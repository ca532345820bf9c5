/** Reads a sketch of cells such as "X.O" into seats, X being seat 0. */
export function diagram(sketch: string): (number | null)[] {
  return [...sketch.replaceAll(" ", "")].map((letter) => (letter === "." ? null : "XO".indexOf(letter)));
}
