/** The list of a file's games grows by this many at a time. */
export const GAMES_A_PAGE = 100;

/** The list, unfolded as far as that many games. */
export function listPath(file: string, shown = GAMES_A_PAGE): string {
  return shown > GAMES_A_PAGE ? `/upload?file=${file}&shown=${shown}` : `/upload?file=${file}`;
}

export const gamePath = (file: string, number: number) => `/upload?file=${file}&game=${number}`;
