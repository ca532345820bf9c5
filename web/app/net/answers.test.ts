import { expect, test } from "vitest";
import { parseAnswer } from "./answers";

const passed = (answer: unknown) => parseAnswer(JSON.stringify(answer));

test.each([
  ["\u202eAda", "Ada"],
  ["A\u200bd\u2066a", "Ada"],
  ["\u3164", "Unnamed"],
  ["\u2800 \u200d", "Unnamed"],
  ["👩\u200d🚀 ❤\ufe0f", "👩\u200d🚀 ❤\ufe0f"],
  ["שרה", "שרה"],
])("the name %j is shown as %j", (name, shown) => {
  expect(passed({ players: [{ name }], host: name })).toEqual({ players: [{ name: shown }], host: shown });
});

test("no other text can override a direction either", () => {
  expect(passed({ title: "\u202eCup", ply: 3 })).toEqual({ title: "Cup", ply: 3 });
});

test("a site that has no name is given none", () => {
  const site = { name: "", notice: "⚠️ Closed on Friday" };
  expect(parseAnswer(JSON.stringify(site))).toEqual(site);
});
