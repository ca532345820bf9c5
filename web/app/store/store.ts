import { configureStore } from "@reduxjs/toolkit";
import { FAREWELLS } from "@ui/lobby/leaving";
import type { Unseated } from "@wire";
import { useDispatch, useSelector } from "react-redux";
import { Socket } from "../net/socket";
import { storedToken } from "../storage";
import { farewell } from "./farewell";
import { following } from "./following";
import { connectionChanged, gameArrived, live, lobbyArrived, topicEnded } from "./live";
import { messages, toasted } from "./messages";
import { reads } from "./reads";
import { session } from "./session";

/** Time for a sign-in in another tab, which takes a guest's seats, to reach this one. */
const SIGN_IN_MS = 2000;

export const store = configureStore({
  reducer: {
    session: session.reducer,
    live: live.reducer,
    following: following.reducer,
    messages: messages.reducer,
    api: reads.reducer,
  },
  middleware: (defaults) => defaults().concat(reads.middleware),
});

export const useAppSelector = useSelector.withTypes<ReturnType<typeof store.getState>>();
export const useAppDispatch = useDispatch.withTypes<typeof store.dispatch>();
export const useMe = () => useAppSelector((state) => state.session.me);

export const socket = new Socket({
  onMessage(message) {
    if (message.type === "game") store.dispatch(gameArrived(message.game));
    if (message.type === "lobby") store.dispatch(lobbyArrived(message.lobby));
    if (message.type === "unseated" && message.reason !== "finished") sayFarewell(message.lobby, message.reason);
  },
  onLost(lost) {
    if (lost !== store.getState().live.connectionLost) store.dispatch(connectionChanged(lost));
  },
  onEnded: (end) => store.dispatch(topicEnded(end)),
});

async function sayFarewell(lobby: string, reason: Unseated) {
  const visitor = () => store.getState().session.me?.id;
  const [player, token] = [visitor(), storedToken.get()];
  const text = await farewell(lobby, player, reason);
  if (text === FAREWELLS.moved) await new Promise((resolve) => setTimeout(resolve, SIGN_IN_MS));
  // This browser has become someone else, and the seat has come along.
  if (visitor() !== player || storedToken.get() !== token) return;
  store.dispatch(toasted({ tone: "info", text }));
}
