import { expect, test } from "vitest";
import { slugOf } from "./CodeForm";

test.each([
  " Kitten  SKY lamp ",
  "kitten-sky-lamp",
  '"kitten, sky, lamp"',
  "http://192.0.2.1:3141/join/kitten-sky-lamp",
  "http://192.0.2.1:3141/league/kitten-sky-lamp?team=abc",
])("%s is a code", (typed) => {
  expect(slugOf(typed)).toBe("kitten-sky-lamp");
});
