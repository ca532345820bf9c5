// The Socket.IO side, through the client libraries that uabc 8 (version 2) and uabc 10 (version 4) use.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect as connectTcp, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import io2 from "socket.io-client-2";
import io4 from "socket.io-client-4";

const folder = mkdtempSync(join(tmpdir(), "parlor-uabc-"));
const parlor = process.env.PARLOR_BIN ?? "../../target/debug/parlor";
const servers = [];
async function serve(file, ...flags) {
  servers.push(spawn(parlor, ["serve", "--listen", "127.0.0.1:0", "--db", join(folder, file), ...flags]));
  return String(await once(servers.at(-1).stdout, "data")).match(/http:\S+/)[0];
}
const url = await serve("test.db");
const sockets = [];
after(async () => {
  for (const socket of sockets) socket.close();
  for (const server of servers) {
    server.kill();
    await once(server, "exit");
  }
  rmSync(folder, { recursive: true });
});

let token = "";
async function call(path, body) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const options = { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body) };
  return (await fetch(`${url}/api/v1${path}`, options)).json();
}
token = (await call("/guests", { name: "Host" })).token;

async function until(look) {
  for (let looks = 0; looks < 2000; looks++) {
    const found = await look();
    if (found) return found;
    await sleep(30);
  }
  assert.fail(`gave up waiting for ${look}`);
}

async function newLobby(settings) {
  const { code, id } = await call("/lobbies", { bot_move_time_ms: 20_000, ...settings });
  const path = `/lobbies/${id}`;
  const played = async () => {
    await call(`${path}/start`, {});
    await until(async () => (await call(`${path}/stats`)).finished);
    return Promise.all((await call(path)).games.map((game) => call(`/games/${game}`)));
  };
  return { code, path, played };
}

/** Connects as uabc does. `answer` is given the game's moves so far. */
async function client(io, code, name, answer, options = {}) {
  const connect = (address, token) => {
    sockets.push(io(address, { query: `token=${token}`, forceNew: true, ...options }));
    return sockets.at(-1);
  };
  const own = { lines: [], error: null, lobby: connect(options.address ?? url, name), game: null };
  own.lobby.on("connect", () => own.lobby.emit("lobby join", { token: code }));
  own.lobby.on("lobby exception", ({ error }) => Object.assign(own, { error }));
  own.lobby.on("GameServerHandoff", (handoff) => {
    let moves = [];
    own.game = connect(handoff.gameServerAddress, handoff.token);
    own.game.on("Game__Player", async ({ payload }) => {
      own.lines.push(payload);
      const [word, move] = payload.split(" ");
      if (word === "init") moves = [];
      if (word === "opponent") moves.push(move);
      if (word !== "opponent" && word !== "move") return;
      const played = moves;
      played.push(await answer(played));
      own.game.emit("Game__Player", { payload: ` ${played.at(-1)}` });
    });
  });
  await until(() => own.game?.connected || own.error);
  return own;
}

const firstLegal = (ruleset) => async (moves) => (await call("/positions", { ruleset, moves })).frames.at(-1).legal[0];

for (const [how, options] of [
  ["upgrading", {}],
  ["by long-polling alone", { upgrade: false }],
]) {
  test(`versions 2 and 4 play each other at UTTT, ${how}`, async () => {
    const { code, played } = await newLobby({ ruleset: "uttt", games: 2 });
    const old = await client(io2, code, "old", firstLegal("uttt"), options);
    await client(io4, code, "new", firstLegal("uttt"), options);
    const games = await played();
    assert.deepEqual(
      games.map((game) => [game.players[0].name, game.result.reason]),
      [
        ["old", "rules"],
        ["new", "rules"],
      ],
    );
    await until(() => old.lines.at(-1) === "match tie");
  });
}

test("a 3x3 player is told each line of a match against a person", async () => {
  const { code, path } = await newLobby({ ruleset: "tictactoe" });
  await call(`${path}/join`, {});
  const bot = await client(io4, code, "bot", firstLegal("tictactoe"));
  const game = `/games/${(await call(`${path}/start`, {})).games[0]}`;
  for (const [turn, move] of ["2,0", "2,1", "2,2"].entries()) {
    await until(async () => (await call(game)).turn === 0);
    await call(`${game}/moves`, { ply: 2 * turn, move });
  }
  await until(() => bot.lines.length === 5);
  assert.deepEqual(bot.lines, ["init", "opponent 2,0", "opponent 2,1", "game lose 2,2", "match lose"]);
});

test("an illegal move loses, with the line shown", async () => {
  const { code, path, played } = await newLobby({ ruleset: "uttt" });
  await client(io2, code, "bot", () => "7,7;7,7");
  await call(`${path}/house`, { level: "easy" });
  const [game] = await played();
  assert.deepEqual(game.result, { winner: 1, ranks: [2, 1], reason: "illegal" });
  assert.match(game.forfeits[0].detail, /7,7;7,7/);
});

test("a late move loses its own game and not the next", async () => {
  const { code, path, played } = await newLobby({ ruleset: "tictactoe", games: 2, bot_move_time_ms: 2000 });
  let asked = 0;
  const bot = await client(io4, code, "bot", async (moves) => {
    if (++asked === 2) await until(() => bot.lines.includes("timeout"));
    return firstLegal("tictactoe")(moves);
  });
  await call(`${path}/house`, { level: "hard" });
  assert.deepEqual(
    (await played()).map((game) => game.result.reason),
    ["time", "rules"],
  );
});

test("a name takes back only a uabc seat that is away, and the host sees that it did", async () => {
  const { code, path } = await newLobby({ ruleset: "uttt" });
  await call(`${path}/join`, {});
  const first = await client(io4, code, "bot");
  for (const name of ["bot", "Host"]) assert.match((await client(io2, code, name)).error, /already called/);
  assert.match((await client(io4, "not this one", "bot")).error, /No lobby/);
  first.lobby.close();
  const before = await until(async () => (await call(path)).players.find((player) => player.away));
  assert.equal((await client(io2, code, "bot")).error, null);
  const { players } = await call(path);
  assert.deepEqual([players.length, players[1].id, players[1].via, players[1].away], [2, before.id, "uabc", false]);
  assert.ok(before.reclaimed_at === undefined && players[1].reclaimed_at > 0);
});

/** A way to the server whose open connections can be cut at the client's end alone. */
async function flakyNetwork() {
  const ends = [];
  const relay = createServer((near) => {
    const far = connectTcp(new URL(url).port, "127.0.0.1");
    near.on("error", () => {}).pipe(far, { end: false });
    far.on("error", () => {}).pipe(near);
    ends.push({ near, far });
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  sockets.push({
    close() {
      relay.close();
      for (const { near, far } of ends) for (const end of [near, far]) end.destroy();
    },
  });
  const blip = () => {
    for (const { near } of ends) near.destroy();
  };
  return { address: `http://127.0.0.1:${relay.address().port}`, blip };
}

test("a client that is back a second after a network blip is kept waiting, and gets its seat", async () => {
  const { code, path, played } = await newLobby({ ruleset: "tictactoe" });
  const { address, blip } = await flakyNetwork();
  const bots = [];
  for (const io of [io2, io4]) {
    bots.push(
      await client(io, code, `bot ${bots.length}`, firstLegal("tictactoe"), { address, transports: ["websocket"] }),
    );
  }
  const before = bots.map((bot) => bot.game);
  blip();
  await until(() => bots.every((bot, index) => bot.error || (bot.game !== before[index] && bot.game.connected)));
  assert.deepEqual(
    bots.map((bot) => bot.error),
    [null, null],
  );
  assert.equal((await call(path)).players.length, 2);
  assert.equal((await played())[0].result.reason, "rules");
});

test("clients that join at once under one name never share a seat", async () => {
  const { code, path } = await newLobby({ ruleset: "uttt" });
  const rivals = await Promise.all([io2, io4, io2, io4, io2, io4].map((io) => client(io, code, "twin")));
  assert.equal(rivals.filter((rival) => rival.error === null).length, 1);
  assert.equal((await call(path)).players.length, 1);
});

test("a huge WebSocket message closes the connection", async () => {
  const socket = io4(url, { query: "token=large", forceNew: true, transports: ["websocket"], reconnection: false });
  sockets.push(socket);
  await until(() => socket.connected);
  socket.emit("anything", "x".repeat(100_000));
  await until(() => !socket.connected);
});

test("a site with no guests turns a client away, and says how a bot gets in", async () => {
  const address = await serve("no-guests.db", "--no-guests");
  const refused = await client(io4, "kitten sky lamp", "Ann", () => "0,0", { address });
  assert.match(await until(() => refused.error), /takes no guests.*parlor connect/);
});

test("with an administrator, a client cannot pose as the house, and is told of its ban", async () => {
  const account = { name: "Root", email: "root@example.org", password: "long enough" };
  const admin = await (await fetch(`${url}/api/v1/accounts`, { method: "POST", body: JSON.stringify(account) })).json();
  execFileSync(parlor, ["admin", "grant", account.email, "--db", join(folder, "test.db")]);
  const { code, path } = await newLobby({ ruleset: "tictactoe" });
  const poser = await client(io4, code, "House-hard", () => "0,0");
  assert.match(await until(() => poser.error), /taken for a house player/);

  const rude = await client(io4, code, "Rude", () => "0,0");
  const { id } = await until(async () => (await call(path)).players.find((player) => !player.away));
  const headers = { authorization: `Bearer ${admin.token}` };
  await fetch(`${url}/api/v1/admin/players/${id}/ban`, { method: "PUT", headers });
  assert.match(await until(() => rude.error), /administrator has banned you/);
});
