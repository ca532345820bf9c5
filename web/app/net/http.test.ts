import { afterEach, expect, test, vi } from "vitest";
import { insisting, request } from "./http";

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
