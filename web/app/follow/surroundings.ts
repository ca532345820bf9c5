import type { UnknownAction } from "@reduxjs/toolkit";
import type { Game, Lobby, OwnLobby } from "@wire";
import type { Tiding } from "../store/following";

/** What the trackers need of the app and the server. A read gives null when the server cannot be reached. */
export interface Surroundings {
  dispatch: (action: UnknownAction) => void;
  /** `quietly` is for what is not new: a banner, but no sound and no notification. */
  tell: (tiding: Tiding, manner: { quietly: boolean }) => void;
  tellOfRemoval: (lobby: string, tiding: Tiding) => void;
  readGame: (id: string) => Promise<Game | "gone" | null>;
  readLobby: (id: string) => Promise<Lobby | null>;
  readOwnLobbies: () => Promise<OwnLobby[] | null>;
}
