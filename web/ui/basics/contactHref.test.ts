import { expect, test } from "vitest";
import { contactHref } from "./contactHref";

test.each([
  ["ms.o'hara+club@school.example", "mailto:ms.o'hara+club@school.example"],
  ["https://school.example/help?from=parlor", "https://school.example/help?from=parlor"],
  ["http://intranet:8080", "http://intranet:8080"],
  ["Room 12, or ann@school.example", null],
  ["ann@school.example?bcc=ben@school.example", null],
  ["https://school.example and ask for Ann", null],
  ["https://school.example@other.example", null],
  ["javascript:alert(1)", null],
  ["//school.example", null],
])("the contact %s leads to %s", (contact, href) => {
  expect(contactHref(contact)).toBe(href);
});
