import { LOBBY } from "@ui/samples";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { lobbies } from "../net/commands";
import { Refusal } from "../net/http";
import { storedHostKeys } from "../storage";
import { hostKey, replaceHostKeys } from "./hostKeys";

beforeEach(() => {
  let made = 0;
  storedHostKeys.set(null);
  vi.spyOn(lobbies, "newHostKey").mockImplementation(async () => ({ key: `key ${++made}` }));
  vi.spyOn(lobbies, "claim").mockResolvedValue(LOBBY);
});
afterEach(() => vi.restoreAllMocks());

test("asking again gives the same key, and cancels none", async () => {
  expect([await hostKey("a"), await hostKey("b"), await hostKey("a")]).toEqual(["key 1", "key 2", "key 1"]);
  expect(vi.mocked(lobbies.newHostKey).mock.calls.map(([, wish]) => wish.keep_earlier)).toEqual([true, true]);
});

test("cancelling the earlier keys remembers the new one", async () => {
  await hostKey("a");
  await replaceHostKeys("a");
  expect(lobbies.newHostKey).toHaveBeenLastCalledWith("a", { keep_earlier: false });
  expect(await hostKey("a")).toBe("key 2");
});

test("a key that was cancelled elsewhere is not handed out", async () => {
  await hostKey("a");
  vi.mocked(lobbies.claim).mockRejectedValue(new Refusal("forbidden", "This host link is wrong."));
  expect(await hostKey("a")).toBe("key 2");
});

test.each(["{", "7", "[null]"])("storage that holds %s is started afresh", async (damaged) => {
  storedHostKeys.set(damaged);
  expect(await hostKey("a")).toBe("key 1");
});
