/** "1 win", "2 wins". */
export function count(number: number, one: string, many = `${one}s`): string {
  return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
}

/** "a, b and c". */
export function listed(items: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A length of time in its largest fitting unit: "100 ms", "1.5 s", "12 min". */
export function duration(ms: number): string {
  const [size, unit] =
    ms < 1000 ? [1, "ms"] : ms < 60_000 ? [1000, "s"] : ms < 5_400_000 ? [60_000, "min"] : [3_600_000, "h"];
  const amount = ms / size;
  return `${Number(amount.toFixed(amount < 10 ? 1 : 0))} ${unit}`;
}

/** The whole numbers from 0 up to, but not including, `length`. */
export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

/** "3 Mar 2026". */
export function day(time: number): string {
  return new Date(time).toLocaleDateString("en-GB", { dateStyle: "medium" });
}

/** "3 Mar 2026, 14:05". */
export function moment(time: number): string {
  return new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

/** "1512", or "1512?" while it is provisional. */
export function ratingText({ rating, provisional }: { rating: number; provisional: boolean }): string {
  return `${Math.round(rating)}${provisional ? "?" : ""}`;
}
