import type { Socket } from "./socket";

/** A locked phone or a change of network kills a socket without a word, so it is checked at each sign of either. */
export function checkOnWaking(socket: Socket) {
  const check = () => socket.check();
  window.addEventListener("online", check);
  window.addEventListener("offline", check);
  window.addEventListener("pageshow", (event) => event.persisted && check());
  document.addEventListener("visibilitychange", () => !document.hidden && check());
}
