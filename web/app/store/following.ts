import { createSlice, type PayloadAction } from "@reduxjs/toolkit";
import type { Game } from "@wire";

/** Something that the visitor is told, wherever they are on the site. */
export interface Tiding {
  /** What it is about. A newer tiding takes the place of one with the same subject. */
  subject: string;
  kind: "turn" | "start" | "offer" | "result" | "lobby";
  /** A few words, for the tab's title and a notification. */
  headline: string;
  text: string;
  /** Where it leads. That page says the same, so it shows no banner. */
  href: string;
  /** Another page that says it too. */
  alsoAt?: string;
  /** The words on the link. */
  action: string;
}

export const isSaidAt = ({ href, alsoAt }: Tiding, path: string) => href === path || alsoAt === path;

interface Following {
  /** The visitor's games in play. */
  games: Record<string, Game>;
  /** Newest first. */
  tidings: Tiding[];
  /** Grows whenever the list of the visitor's lobbies may have changed. */
  lobbyChanges: number;
}

const initialState: Following = { games: {}, tidings: [], lobbyChanges: 0 };

export const following = createSlice({
  name: "following",
  initialState,
  reducers: {
    followingReset: () => initialState,
    gameKept(state, { payload: game }: PayloadAction<Game>) {
      state.games[game.id] = game;
    },
    gameDropped(state, { payload: id }: PayloadAction<string>) {
      delete state.games[id];
    },
    tidingCame(state, { payload: tiding }: PayloadAction<Tiding>) {
      state.tidings = [tiding, ...state.tidings.filter(({ subject }) => subject !== tiding.subject)];
    },
    tidingWent(state, { payload: subject }: PayloadAction<string>) {
      const index = state.tidings.findIndex((tiding) => tiding.subject === subject);
      if (index >= 0) state.tidings.splice(index, 1);
    },
    lobbiesChanged(state) {
      state.lobbyChanges++;
    },
  },
});

export const { followingReset, gameKept, gameDropped, tidingCame, tidingWent, lobbiesChanged } = following.actions;
