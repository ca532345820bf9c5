import { FAREWELLS, leavingOf } from "@ui/lobby/leaving";
import type { Unseated } from "@wire";
import { lobbies } from "../net/commands";

/** What to tell a player who has lost their seat. The socket says "removed" however they went, so the lobby is asked. */
export async function farewell(lobby: string, player: string | undefined, reason: Unseated): Promise<string> {
  if (reason === "banned") return FAREWELLS.banned;
  const found = await lobbies.find(lobby).catch(() => null);
  return FAREWELLS[leavingOf(found?.departures ?? [], player) ?? "unknown"];
}
