/** The peers' own clients, playing as Parlor's load does. */

import { Client } from "@colyseus/sdk";
import { pick, type Table } from "../load.ts";
import { game, load } from "./boardgame.ts";
import { type Board, emptyCells } from "./rules.ts";

export const colyseusTable: Table = async (url, meter) => {
  const client = new Client(url);
  const first = await client.create("table");
  const rooms = [first, await client.joinById(first.roomId)];
  const timer = meter.table();
  rooms.forEach((room, seat) => {
    room.reconnection.enabled = false;
    room.onStateChange((board: Board) => {
      if (board.ply === 0 || board.ply % 2 !== seat) return;
      timer.seen();
      timer.sent();
      room.send("move", pick(emptyCells(board)));
    });
  });
  first.send("move", 4);
  return () => {
    for (const room of rooms) room.removeAllListeners();
  };
};

export const boardgameTable: Table = async (url, meter, index) => {
  const timer = meter.table();
  const clients: { stop(): void }[] = [];
  for (const seat of [1, 0]) {
    const multiplayer = load("boardgame.io/multiplayer").SocketIO({
      server: url,
      socketOpts: { transports: ["websocket"], forceNew: true },
    });
    const client = load("boardgame.io/client").Client({
      game,
      multiplayer,
      matchID: `${index}`,
      playerID: `${seat}`,
      debug: false,
    });
    let answered = -1;
    await new Promise<void>((resolve) => {
      client.subscribe((state: { G: Board } | null) => {
        if (!state) return;
        resolve();
        if (state.G.ply % 2 !== seat || state.G.ply === answered) return;
        answered = state.G.ply;
        timer.seen();
        timer.sent();
        client.moves.mark(pick(emptyCells(state.G)));
      });
      client.start();
    });
    clients.push(client);
  }
  return () => {
    for (const client of clients) client.stop();
  };
};
