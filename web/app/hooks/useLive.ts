import { skipToken } from "@reduxjs/toolkit/query";
import type { Lobby } from "@wire";
import { useEffect } from "react";
import { gameArrived } from "../store/live";
import { reads } from "../store/reads";
import { socket, useAppDispatch, useAppSelector, useMe } from "../store/store";

/** A game as the socket last told it. */
export function useWatchedGame(id: string) {
  useEffect(
    () => socket.subscribe({ begin: { type: "watch_game", game: id }, end: { type: "unwatch_game", game: id } }),
    [id],
  );
  return useAppSelector((state) => state.live.games[id]);
}

/** As `useWatchedGame`, with a first read over HTTP, which can say why there is no such game. */
export function useGame(id: string) {
  const dispatch = useAppDispatch();
  const { currentData: first, error, refetch } = reads.useGameQuery({ id, reader: useMe()?.id });
  useEffect(() => {
    if (first) dispatch(gameArrived(first));
  }, [first, dispatch]);
  return { data: useWatchedGame(id), error, refetch };
}

/** A lobby, kept up to date. A viewer who is one of its players is shown there as present. */
export function useLobby(codeOrId: string | undefined) {
  const me = useMe();
  const { currentData: first, error, refetch } = reads.useLobbyQuery(codeOrId ?? skipToken);
  const id = first?.id;
  const latest = useAppSelector((state) => (id ? state.live.lobbies[id] : undefined));
  // The socket watches by id, which shows the code only to members, while this viewer may have come by the code.
  const data: Lobby | undefined =
    latest && first && !latest.code ? { ...latest, code: first.code, invitation: first.invitation } : (latest ?? first);
  const plays = !!data && !data.finished && data.players.some((player) => player.id === me?.id);

  useEffect(() => {
    if (id)
      return socket.subscribe({ begin: { type: "watch_lobby", lobby: id }, end: { type: "unwatch_lobby", lobby: id } });
  }, [id]);
  useEffect(() => {
    if (id && plays)
      return socket.subscribe({ begin: { type: "play", lobby: id }, end: { type: "stop_playing", lobby: id } });
  }, [id, plays]);
  return { data, error, refetch };
}
