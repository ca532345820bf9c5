export const figure = (number: number | bigint) => number.toLocaleString("en");

/** With a true minus sign. */
export function signed(action: number): string {
  return action < 0 ? "−1" : action > 0 ? "+1" : "0";
}
