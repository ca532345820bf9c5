// Writes wire/schema.ts from the server's OpenAPI document. With --check, fails if the file is out of date.
// The usual generators need the compiler API that TypeScript 7 dropped, and the document uses little of JSON Schema.
import { readFileSync, writeFileSync } from "node:fs";

const SOURCE = new URL("../../docs/openapi.json", import.meta.url);
const TARGET = new URL("../wire/schema.ts", import.meta.url);

/** `Record` would hide TypeScript's own. */
const nameOf = (name) => (name === "Record" ? "GameRecord" : name);

const comment = (text, indent) =>
  text ? `${indent}/** ${text.replace(/\s+/g, " ").replaceAll("*/", "* /")} */\n` : "";

function objectOf({ properties, required = [], additionalProperties }, indent) {
  if (!properties) return `Record<string, ${additionalProperties ? typeOf(additionalProperties, indent) : "unknown"}>`;
  const inner = `${indent}  `;
  const fields = Object.entries(properties).map(([name, schema]) => {
    const key = /^\w+$/.test(name) ? name : JSON.stringify(name);
    const optional = required.includes(name) ? "" : "?";
    return `${comment(schema.description, inner)}${inner}${key}${optional}: ${typeOf(schema, inner)};\n`;
  });
  return `{\n${fields.join("")}${indent}}`;
}

function typeOf(schema, indent) {
  const joined = (parts, sign) => parts.map((part) => typeOf(part, indent)).join(sign);
  const grouped = (part) => {
    const type = typeOf(part, indent);
    return /^\w+(\[\])*$/.test(type) || part.type === "object" ? type : `(${type})`;
  };
  if (schema.$ref) return nameOf(schema.$ref.split("/").at(-1));
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.oneOf ?? schema.anyOf) return joined(schema.oneOf ?? schema.anyOf, " | ");
  if (schema.allOf) return schema.allOf.map(grouped).join(" & ");
  if (Array.isArray(schema.type))
    return joined(
      schema.type.map((type) => ({ ...schema, type })),
      " | ",
    );
  if (schema.type === "array") return `${grouped(schema.items ?? {})}[]`;
  if (schema.type === "object") return objectOf(schema, indent);
  return schema.type === "integer" ? "number" : (schema.type ?? "unknown");
}

const { schemas } = JSON.parse(readFileSync(SOURCE, "utf8")).components;
const text = [
  "// Generated from docs/openapi.json by `npm run generate`. Do not edit.\n",
  ...Object.entries(schemas).map(
    ([name, schema]) => `${comment(schema.description, "")}export type ${nameOf(name)} = ${typeOf(schema, "")};\n`,
  ),
].join("\n");

if (!process.argv.includes("--check")) {
  writeFileSync(TARGET, text);
} else if (readFileSync(TARGET, "utf8").replaceAll("\r\n", "\n") !== text) {
  console.error("wire/schema.ts does not match docs/openapi.json. Run `npm run generate` in web/.");
  process.exitCode = 1;
}
