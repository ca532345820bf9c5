const WIDEST_LINE = 44;

/** A state as JSON, with whatever is short kept on one line, so that a board's rows stay rows. */
export function stateText(value: unknown, indent = ""): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  const isList = Array.isArray(value);
  const inner = `${indent}  `;
  const items = Object.entries(value).map(
    ([key, item]) => `${isList ? "" : `${JSON.stringify(key)}: `}${stateText(item, inner)}`,
  );
  const [open, close] = isList ? "[]" : "{}";
  const line = items.join(", ");
  const isPlainList = isList && value.every((item) => typeof item !== "object" || item === null);
  if (isPlainList || (line.length <= WIDEST_LINE && !line.includes("\n"))) return `${open}${line}${close}`;
  return `${open}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${close}`;
}
