export const BAD_START_NUMBER = "Type a whole number of 2 or more, with at most 15 digits, such as 1,000.";

/** Thousands, as they are set apart in one country or another. */
const GROUPED = /^\d{1,3}([,.'’_ ]\d{3})+$/;

/** The digits of a start number as a person types it: "1,000" gives "1000". Null if no game can start from it. */
export function readStartNumber(typed: string): string | null {
  // This turns full-width digits and narrow spaces into plain ones.
  const text = typed.normalize("NFKC").trim();
  const digits = GROUPED.test(text) ? text.replace(/\D/g, "") : text;
  const number = Number(digits);
  return /^\d+$/.test(digits) && number >= 2 && Number.isSafeInteger(number) ? String(number) : null;
}
