import { createSlice, type PayloadAction } from "@reduxjs/toolkit";
import type { Command, Game, Lobby } from "@wire";
import { identified } from "./session";

/** A game's clock counts from the moment at which its view arrived. */
export type LiveGame = Game & { receivedAt: number };

interface Live {
  games: Record<string, LiveGame>;
  lobbies: Record<string, Lobby>;
  /** The games, matches and tournaments that the viewer has been to. They are carried to each only once. */
  visited: Record<string, true>;
  /** The game that the viewer was last carried to as it began, and so should see from its first move. */
  premiere: string | null;
  connectionLost: boolean;
  /** The player for whom the games were made. */
  reader: string | null;
}

const initialState: Live = { games: {}, lobbies: {}, visited: {}, premiere: null, connectionLost: false, reader: null };

export const live = createSlice({
  name: "live",
  initialState,
  reducers: {
    gameArrived: {
      prepare: (game: Game) => ({ payload: { ...game, receivedAt: Date.now() } }),
      reducer(state, { payload: game }: PayloadAction<LiveGame>) {
        if (game.version >= (state.games[game.id]?.version ?? 0)) state.games[game.id] = game;
      },
    },
    lobbyArrived(state, { payload: lobby }: PayloadAction<Lobby>) {
      state.lobbies[lobby.id] = lobby;
    },
    topicEnded(state, { payload: end }: PayloadAction<Command>) {
      if (end.type === "unwatch_game") delete state.games[end.game];
      if (end.type === "unwatch_lobby") delete state.lobbies[end.lobby];
    },
    visited(state, { payload: id }: PayloadAction<string>) {
      state.visited[id] = true;
    },
    premiered(state, { payload: id }: PayloadAction<string | null>) {
      state.premiere = id;
    },
    connectionChanged(state, { payload: lost }: PayloadAction<boolean>) {
      state.connectionLost = lost;
    },
  },
  // A script may show each visitor another game. The socket sends the new one's, as it reconnects.
  extraReducers: (builder) =>
    builder.addCase(identified, (state, { payload: me }) => {
      const reader = me?.id ?? null;
      if (reader === state.reader) return;
      state.reader = reader;
      for (const game of Object.values(state.games)) if (game.script) delete state.games[game.id];
    }),
});

export const { gameArrived, lobbyArrived, topicEnded, visited, premiered, connectionChanged } = live.actions;
