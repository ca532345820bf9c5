/** What the browser kept, which another version of the page or a full disk may have spoiled. */
export function parseSaved<T>(json: string | null, isValid: (value: T) => boolean, fallback: T): T {
  try {
    const value = JSON.parse(json ?? "");
    return isValid(value) ? value : fallback;
  } catch {
    return fallback;
  }
}
