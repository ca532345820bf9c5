import type { Me } from "@wire";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { accounts } from "../net/commands";
import { Refusal, SiteBan } from "../net/http";
import { storedFormerGuest, storedHostKeys, storedToken } from "../storage";
import { ensurePlayer, followStoredToken, forget, identify } from "./identity";
import { toasted } from "./messages";
import { socket, store } from "./store";

const ME: Me = { id: "a", name: "keeper", kind: "human", email: null };
const ENDED = new Refusal("unauthorized", "This token has ended.");

beforeEach(async () => {
  vi.useFakeTimers();
  // There is no server, and the socket would go on trying for ever.
  vi.spyOn(socket, "restart").mockReturnValue();
  vi.spyOn(accounts, "me").mockResolvedValue(ME);
  forget();
  store.dispatch(toasted(null));
  storedToken.set("guest");
  storedHostKeys.set("[]");
  followStoredToken();
  await vi.runAllTimersAsync();
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

test("a token that ends signs the visitor out, and takes their host keys along", async () => {
  vi.mocked(accounts.me).mockRejectedValue(ENDED);
  socket.onTokenEnded("guest");
  await vi.runAllTimersAsync();
  expect([store.getState().session.me, storedToken.get(), storedHostKeys.get()]).toEqual([null, null, null]);
  expect(store.getState().messages.toast?.text).toBe("You have been signed out.");
});

test("word that a guest's token has ended does no harm when it comes before the account's token", async () => {
  socket.onTokenEnded("guest");
  storedToken.set("account");
  await vi.runAllTimersAsync();
  expect(accounts.me).toHaveBeenCalledOnce();
  expect([storedToken.get(), store.getState().messages.toast]).toEqual(["account", null]);
});

test("a late refusal of the old token does not discard the new one", async () => {
  vi.mocked(accounts.me).mockRejectedValueOnce(ENDED);
  identify();
  storedToken.set("account");
  await vi.runAllTimersAsync();
  expect([storedToken.get(), store.getState().session.me]).toEqual(["account", ME]);
});

test("a ban is remembered, and makes no guest, until a pardon", async () => {
  const newGuest = vi.spyOn(accounts, "newGuest");
  vi.mocked(accounts.me).mockRejectedValue(new SiteBan("unauthorized", "Banned for spam."));
  socket.onBanned("guest", "Banned for spam.");
  expect(store.getState().session).toMatchObject({ me: null, ban: "Banned for spam." });
  await expect(ensurePlayer()).rejects.toThrow("Banned for spam.");
  expect([storedToken.get(), newGuest.mock.calls]).toEqual([null, []]);

  vi.mocked(accounts.me).mockResolvedValue(ME);
  expect(await ensurePlayer()).toEqual(ME);
  expect([storedToken.get(), store.getState().session.ban]).toEqual(["guest", null]);
});

test("a guest who is no longer taken is made no other, and keeps their token for signing up", async () => {
  vi.mocked(accounts.me).mockRejectedValue(ENDED);
  vi.spyOn(accounts, "newGuest").mockRejectedValue(new Refusal("forbidden", "No guests."));
  vi.stubGlobal("fetch", async () => Response.json({ site: { no_guests: true } }));
  identify();
  await vi.runAllTimersAsync();
  expect(await ensurePlayer()).toBeNull();
  expect([storedToken.get(), storedFormerGuest.get()]).toEqual([null, "guest"]);
});
