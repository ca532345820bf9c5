const LARGEST = 46;
/** The width of a bold letter and of a symbol, such as a suit, as shares of their size. */
const [LETTER, SYMBOL] = [0.64, 1];

const lengthOf = (text: string) => [...text].length;
const widthOf = (text: string) => [...text].reduce((sum, letter) => sum + (letter < "\u2000" ? LETTER : SYMBOL), 0);

/** Breaks text at its spaces and sizes it, so that it fits a square `room` units wide. */
export function fitText(text: string, room: number): { lines: string[]; size: number } {
  const wanted = Math.max(4, Math.sqrt(2 * lengthOf(text)));
  const lines: string[] = [];
  for (const word of text.trim().split(/\s+/)) {
    const last = lines.at(-1);
    if (last !== undefined && lengthOf(`${last} ${word}`) <= wanted) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  const widest = Math.max(...lines.map(widthOf), LETTER);
  return { lines, size: Math.min(LARGEST, room / widest, room / lines.length) };
}
