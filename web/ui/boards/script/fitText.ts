const LARGEST = 46;
/** The width of a bold letter, as a share of its size. */
const LETTER = 0.68;

const lengthOf = (text: string) => [...text].length;

/** Breaks text at its spaces and sizes it, so that it fits a square `room` units wide. */
export function fitText(text: string, room: number): { lines: string[]; size: number } {
  const wanted = Math.max(4, Math.sqrt(2 * lengthOf(text)));
  const lines: string[] = [];
  for (const word of text.trim().split(/\s+/)) {
    const last = lines.at(-1);
    if (last !== undefined && lengthOf(`${last} ${word}`) <= wanted) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  const widest = Math.max(...lines.map(lengthOf), 1);
  return { lines, size: Math.min(LARGEST, room / (LETTER * widest), room / lines.length) };
}
