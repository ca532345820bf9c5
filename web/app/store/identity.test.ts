import type { Me } from "@wire";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { accounts } from "../net/commands";
import { Refusal } from "../net/http";
import { storedHostKeys, storedToken } from "../storage";
import { followStoredToken, identify } from "./identity";
import { toasted } from "./messages";
import { socket, store } from "./store";

const ME: Me = { id: "a", name: "keeper", kind: "human", email: null };
const ENDED = new Refusal("unauthorized", "This token has ended.");

beforeEach(async () => {
  vi.useFakeTimers();
  // There is no server, and the socket would go on trying for ever.
  vi.spyOn(socket, "restart").mockReturnValue();
  vi.spyOn(accounts, "me").mockResolvedValue(ME);
  store.dispatch(toasted(null));
  storedToken.set("guest");
  storedHostKeys.set("[]");
  followStoredToken();
  await vi.runAllTimersAsync();
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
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
