/** Colyseus at its fastest for turns: no patch timer, one patch a move, nothing stored. */

import { type Client, Room, Server } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { freePort, play } from "./rules.ts";

const State = schema({ crosses: "uint16", noughts: "uint16", ply: "uint32" });

class Table extends Room {
  override onCreate() {
    const state = new State({ crosses: 0, noughts: 0, ply: 0 });
    this.state = state;
    this.maxClients = 2;
    this.patchRate = null;
    this.onMessage("move", (client: Client, cell: number) => {
      if (play(state, this.clients.indexOf(client), cell)) this.broadcastPatch();
    });
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false, gracefullyShutdown: false });
server.define("table", Table);
const port = await freePort();
await server.listen(port, "127.0.0.1");
console.log(`http://127.0.0.1:${port}`);
