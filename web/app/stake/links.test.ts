import { expect, test } from "vitest";
import { parseLink, queryOf } from "./links";

const creator = "0x70997970C51812dc3A010C7d01b50e0d17dc79C8";
const tx = `0x${"ab".repeat(32)}`;
const search = `?game=${creator}&tx=${tx}`;

test.each([`${search}.`, `${search}).`, `${search}%20`, `${search}%3E`, search.replace("&", "&amp;")])(
  "a link that came through a message keeps to its game: %s",
  (pasted) => expect(parseLink(queryOf(pasted))).toEqual({ creator, tx }),
);

test.each([search.slice(0, -1), `${search.slice(0, -1)}.`, `?game=${creator}&tx=.`])(
  "a link that was cut short names no game: %s",
  (pasted) => expect(parseLink(queryOf(pasted))).toBeNull(),
);
