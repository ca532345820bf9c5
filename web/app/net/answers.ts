/** These can turn the rest of a line around, the app's own words included. */
const DIRECTIONS = /\p{Bidi_Control}/gu;
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u2800]/gu;
/** Invisible too, but emoji and some scripts are spelled with them. */
const JOINERS = /\p{Join_Control}|\p{Variation_Selector}|[\u{e0020}-\u{e007f}]/u;

const NAME_FIELDS = ["name", "host"];

function legibleName(name: string): string {
  if (name.replace(INVISIBLE, "").trim() === "") return "Unnamed";
  return name.replace(INVISIBLE, (character) => (JOINERS.test(character) ? character : "")).trim();
}

function legible(field: string, value: unknown): unknown {
  // Only a site's name can be empty, and that means that it has none.
  if (typeof value !== "string" || value === "") return value;
  return NAME_FIELDS.includes(field) ? legibleName(value) : value.replace(DIRECTIONS, "");
}

/**
 * Reads the server's JSON. Older accounts and uploaded records can have names that look blank or override the
 * direction of text, so those are mended here, once, for every page.
 */
export function parseAnswer<T>(json: string): T {
  // Looking at every value is slow, and nearly no answer needs it.
  const isPlain = json.search(INVISIBLE) === -1;
  return isPlain ? JSON.parse(json) : JSON.parse(json, legible);
}
