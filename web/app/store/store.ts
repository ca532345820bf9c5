import { configureStore } from "@reduxjs/toolkit";
import { useDispatch, useSelector } from "react-redux";
import { Socket } from "../net/socket";
import { farewell } from "./farewell";
import { following } from "./following";
import { connectionChanged, gameArrived, live, lobbyArrived, topicEnded } from "./live";
import { messages, toasted } from "./messages";
import { reads } from "./reads";
import { session } from "./session";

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
    if (message.type === "unseated" && message.reason !== "finished") {
      const player = store.getState().session.me?.id;
      farewell(message.lobby, player, message.reason).then((text) => store.dispatch(toasted({ tone: "info", text })));
    }
  },
  onLost(lost) {
    if (lost !== store.getState().live.connectionLost) store.dispatch(connectionChanged(lost));
  },
  onEnded: (end) => store.dispatch(topicEnded(end)),
});
