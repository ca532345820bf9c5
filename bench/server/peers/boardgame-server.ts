/** boardgame.io with its in-memory store. */

import { game, load } from "./boardgame.ts";
import { freePort } from "./rules.ts";

const { Server } = load("boardgame.io/server");
const port = await freePort();
// Its own `run` would listen on every interface.
Server({ games: [game], origins: false }).app.listen(port, "127.0.0.1", () => console.log(`http://127.0.0.1:${port}`));
