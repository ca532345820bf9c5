/** So many moves that begin with one word are easier to pick in two steps. */
const MOST_IN_SIGHT = 12;

/** Moves such as "bid 3 5", by their first word and then by the words before their last. */
export interface Menu {
  word: string;
  groups: { label: string; moves: string[] }[];
}

function groupBy(moves: readonly string[], keyOf: (words: string[]) => string): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const move of moves) {
    const key = keyOf(move.split(" "));
    groups.set(key, [...(groups.get(key) ?? []), move]);
  }
  return groups;
}

/** Sorts moves into menus, where that helps, and those that simply get a button each. */
export function groupMoves(moves: readonly string[]): { menus: Menu[]; loose: string[] } {
  const long = moves.filter((move) => move.split(" ").length > 2);
  const menus = [...groupBy(long, (words) => words[0] ?? "")].flatMap(([word, alike]) => {
    const groups = [...groupBy(alike, (words) => words.slice(1, -1).join(" "))];
    const helps = alike.length > MOST_IN_SIGHT && groups.length > 1 && groups.length < alike.length;
    return helps ? { word, groups: groups.map(([label, moves]) => ({ label, moves })) } : [];
  });
  const taken = new Set(menus.flatMap(({ groups }) => groups.flatMap((group) => group.moves)));
  return { menus, loose: moves.filter((move) => !taken.has(move)) };
}
