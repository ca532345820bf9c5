/** A served round robin of 32 bot processes, at 10 games a match and 100 ms a move. */

import { setTimeout as sleep } from "node:timers/promises";
import { call, type Guest, type Lobby } from "./parlor.ts";
import { PARLOR, run, startParlor } from "./process.ts";

export async function tournament() {
  const { url, stop } = await startParlor(undefined, []);
  const { token } = await call<Guest>(url, "/guests", "", { name: "host" });
  const { id, code } = await call<Lobby>(url, "/lobbies", token, { ruleset: "uttt", games: 10, bot_move_time_ms: 100 });
  const bot = `'${PARLOR}' engine uttt --level random`;
  for (let number = 1; number <= 32; number++) {
    run(PARLOR, ["connect", code, bot, "--server", url, "--name", `bot ${number}`], "ignore");
  }
  const until = async (holds: (lobby: Lobby) => unknown) => {
    for (let looks = 0; looks < 600; looks++) {
      const lobby = await call<Lobby>(url, `/lobbies/${id}`);
      if (holds(lobby)) return lobby;
      await sleep(1000);
    }
    throw new Error("the tournament has stalled");
  };
  await until((lobby) => lobby.players.length === 32);
  await call(url, `/lobbies/${id}/start`, token, {});
  const { contest } = await until((lobby) => lobby.contest?.ended_at);
  const lines = (await (await fetch(`${url}/api/v1/lobbies/${id}/records`)).text()).trim().split("\n");
  const forfeits = lines.filter((line) => JSON.parse(line).result.reason !== "rules").length;
  const seconds = ((contest?.ended_at ?? 0) - (contest?.started_at ?? 0)) / 1000;
  console.log(`round robin of 32: ${lines.length} games in ${seconds.toFixed(1)} s, ${forfeits} forfeits`);
  await call(url, `/lobbies/${id}/finish`, token, {});
  await sleep(500);
  await stop();
}
