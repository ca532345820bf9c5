import { afterEach, expect, test, vi } from "vitest";
import { insisting, request, SiteBan, watchers } from "./http";

afterEach(() => vi.unstubAllGlobals());

function answer(...replies: (() => Response)[]) {
  const fetch = vi.fn(async () => replies.shift()?.() ?? Promise.reject(new TypeError("offline")));
  vi.stubGlobal("fetch", fetch);
  return fetch;
}
const refusal = (status: number, code: string) => () =>
  Response.json({ error: { code, message: "Because." } }, { status });
const send = () => request("POST", "games/g/moves", {});

test("a move is sent again through a proxy's error page and a 503", async () => {
  answer(
    () => new Response("<h1>Bad gateway</h1>", { status: 502 }),
    refusal(503, "unavailable"),
    () => Response.json({ id: "g" }),
  );
  expect(await insisting(send, 5, 0)).toEqual({ id: "g" });
});

test("a refusal is final, and keeps the server's sentence", async () => {
  const fetch = answer(refusal(422, "illegal_move"));
  await expect(insisting(send, 5, 0)).rejects.toMatchObject({ code: "illegal_move", message: "Because." });
  expect(fetch).toHaveBeenCalledOnce();
});

test("a server that stays away is given up on", async () => {
  const fetch = answer();
  await expect(insisting(send, 3, 0)).rejects.toThrow("The server cannot be reached");
  expect(fetch).toHaveBeenCalledTimes(3);
});

test.each([
  ["bad_request", "The body is not JSON: EOF."],
  ["invalid", "The body is not as expected: games: invalid type."],
  ["invalid", "Failed to deserialize query string: ruleset: unknown variant."],
])("a parser's complaint is put into plain words: %s, %s", async (code, message) => {
  answer(() => Response.json({ error: { code, message } }, { status: 400 }));
  await expect(send()).rejects.toThrow("The server could not make sense of that.");
});

test("an ended token is reported, and a wrong password is not", async () => {
  const told = vi.spyOn(watchers, "onUnauthorized");
  answer(refusal(401, "wrong_password"), refusal(401, "unauthorized"));
  await expect(send()).rejects.toThrow("Because.");
  await expect(send()).rejects.toThrow("Choose “Sign in”");
  expect(told).toHaveBeenCalledOnce();
});

test("a ban keeps the server's sentence, which holds the reason", async () => {
  const error = { code: "unauthorized", message: "Banned for spam.", site_ban: true };
  answer(() => Response.json({ error }, { status: 401 }));
  await expect(send()).rejects.toStrictEqual(new SiteBan("unauthorized", "Banned for spam."));
});
