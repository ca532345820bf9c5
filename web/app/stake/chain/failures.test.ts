import { encodeErrorResult } from "viem";
import { expect, test } from "vitest";
import { abi } from "../abi";
import { explain } from "../explain";
import { kindOf } from "./failures";

const wrapped = (data: unknown) => ({ code: -32603, message: "Internal JSON-RPC error.", data });

test.each([
  ["throttled", { code: -32005, message: "Too Many Requests" }],
  ["throttled", { code: -32005, message: "daily request count exceeded, request rate limited" }],
  ["throttled", wrapped({ httpStatus: 402 })],
  ["throttled", new Error("Request failed with status code 429")],
  ["tooWide", { code: -32005, message: "eth_getLogs is limited to a 5 block range" }],
  ["tooWide", { code: -32005, message: "query returned more than 10000 results" }],
  ["tooWide", wrapped({ httpStatus: 413 })],
  ["unknown", { code: -32000, message: "block range extends beyond current head block" }],
  ["unknown", { code: -32000, message: "transaction indexing is in progress" }],
  ["unknown", undefined],
  ["pruned", wrapped({ code: -32000, message: "missing trie node" })],
  ["declined", { code: 4001, message: "No" }],
])("%s: %j", (kind, failure) => {
  expect(kindOf(failure)).toBe(kind);
});

test("a revert is explained however the node and the wallet wrap it", () => {
  const data = encodeErrorResult({ abi, errorName: "NotYourTurn" });
  const nethermind = { code: -32015, message: "VM execution error.", data: `Reverted ${data}` };
  for (const failure of [{ code: 3, data }, wrapped({ originalError: { data } }), nethermind, wrapped(nethermind)]) {
    expect(explain(failure)).toBe("It is not your turn.");
  }
});
