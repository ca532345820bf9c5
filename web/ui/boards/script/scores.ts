/** A script that only says who won gives scores such as these. */
const VERDICTS = [-1, 0, 0.5, 1];

const figure = (score: number) => score.toLocaleString("en", { maximumFractionDigits: 2 }).replace("-", "−");

export const pointsText = (score: number) => `${figure(score)} ${Math.abs(score) === 1 ? "point" : "points"}`;

/** Scores that only say who won, or only put the seats in order from 0 up, are no news to anyone. */
export function areWorthTelling(scores: readonly number[] | null | undefined): scores is readonly number[] {
  if (!scores) return false;
  const areVerdicts = scores.every((score) => VERDICTS.includes(score));
  const arePlaces = scores.every((_, place) => scores.includes(place));
  return scores.length === 1 || !(areVerdicts || arePlaces);
}

/** What follows "You win" or "A draw": ", 40 to 24". `seat` is the winner's, or one of those who share first place. */
export function scoresInWords(scores: readonly number[], seat: number, isDraw: boolean): string {
  const score = scores[seat];
  if (score === undefined || !areWorthTelling(scores)) return "";
  if (isDraw) return ` at ${pointsText(score)}`;
  return scores.length === 2 ? `, ${figure(score)} to ${figure(scores[1 - seat] ?? 0)}` : ` with ${pointsText(score)}`;
}
