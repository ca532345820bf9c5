/** So many letters at the start of a name are in view wherever it is cut. */
const ALWAYS_SEEN = 6;

/** Where each of the other names first differs from this one. */
function partingPlaces(letters: string[], others: string[][]): number[] {
  const places = others.map((other) => {
    const place = letters.findIndex((letter, index) => letter !== other[index]);
    return place === -1 ? letters.length - 1 : place;
  });
  return [...new Set(places)];
}

/** The letters within `reach` of these places, with an ellipsis for each stretch that is left out. */
function around(letters: string[], places: number[], reach: number): string {
  const isKept = (index: number) => places.some((place) => index >= place - reach && index <= place + reach);
  return letters
    .map((letter, index) => (isKept(index) ? letter : "…"))
    .join("")
    .replace(/\s*…[…\s]*/g, "…");
}

/**
 * Names that would look alike if cut at the end, shortened to about `room` letters around what tells them apart:
 * "The lo…team 1", "The lo…team 2". The rest are left whole.
 */
export function toldApart(names: readonly string[], room: number): string[] {
  const spelled = names.map((name) => [...name]);
  return names.map((name, index) => {
    const letters = [...name];
    if (letters.length <= room) return name;

    const others = spelled.filter((_, other) => other !== index);
    const places = [0, ...partingPlaces(letters, others)];
    if (Math.max(...places) < ALWAYS_SEEN) return name;

    let reach = room;
    while (reach > 0 && [...around(letters, places, reach)].length > room) reach--;
    return around(letters, places, reach);
  });
}
