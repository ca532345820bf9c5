import type { Game, Lobby, OwnLobby } from "@wire";
import { failureOf, insisting, request } from "../net/http";
import type { Follower } from "../net/socket";
import { checkOnWaking } from "../net/waking";
import { followingReset, isSaidAt, tidingCame } from "../store/following";
import { announced } from "../store/messages";
import { socket, store } from "../store/store";
import { raiseAlert } from "./alerts";
import { GameTracker } from "./GameTracker";
import { LobbyTracker } from "./LobbyTracker";
import type { Surroundings } from "./surroundings";

/** Has the visitor's games and lobbies follow them over the whole site, whoever they become. */
export function followVisitor() {
  let followed: string | undefined;
  store.subscribe(() => {
    const player = store.getState().session.me?.id;
    if (player === followed) return;
    followed = player;
    socket.follower = player ? followerOf(player) : null;
    store.dispatch(followingReset());
  });
  checkOnWaking(socket);
}

function followerOf(player: string): Follower {
  const around = surroundingsOf(player);
  const lobbies = new LobbyTracker(player, around);
  const games = new GameTracker(player, around, (lobby) => lobbies.isGuestIn(lobby));
  return {
    onFollowing: () => games.onFollowing(),
    onCaughtUp() {
      games.onCaughtUp();
      lobbies.onCaughtUp();
    },
    onMessage(message) {
      if (message.type === "game") games.onGame(message.game);
      if (message.type === "lobby") lobbies.onLobby(message.lobby);
      if (message.type === "lobby_news") lobbies.onNews(message.lobby);
    },
  };
}

function surroundingsOf(player: string): Surroundings {
  /** An answer that comes after the visitor has become someone else is dropped. */
  const read = async <T>(path: string) => {
    const answer = await insisting(() => request<T>("GET", path), 5);
    return store.getState().session.me?.id === player ? answer : null;
  };
  const tell: Surroundings["tell"] = (tiding, { quietly }) => {
    store.dispatch(tidingCame(tiding));
    if (!isSaidAt(tiding, location.pathname)) store.dispatch(announced(tiding.text));
    if (!quietly) raiseAlert(tiding);
  };
  return {
    dispatch: store.dispatch,
    tell,
    tellOfRemoval(lobby, tiding) {
      // A page that watches the lobby hears `unseated` and says so itself.
      const isWatched = lobby in store.getState().live.lobbies;
      if (isWatched) raiseAlert(tiding);
      else tell(tiding, { quietly: false });
    },
    readGame: (id) =>
      read<Game>(`games/${id}`).catch((cause) => (failureOf(cause).code === "not_found" ? "gone" : null)),
    readLobby: (id) => read<Lobby>(`lobbies/${id}`).catch(() => null),
    readOwnLobbies: () => read<OwnLobby[]>("me/lobbies").catch(() => null),
  };
}
