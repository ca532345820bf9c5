import type { Credentials, Me } from "@wire";
import { accounts } from "../net/commands";
import { failureOf } from "../net/http";
import { storedToken } from "../storage";
import { toasted } from "./messages";
import { identified } from "./session";
import { socket, store } from "./store";

/** Asks who holds the stored token. Only the server's word that it is no good discards it. */
async function lookUp(): Promise<Me | null> {
  try {
    return storedToken.get() ? await accounts.me() : null;
  } catch (cause) {
    if (failureOf(cause).code !== "unauthorized") throw cause;
    storedToken.set(null);
    store.dispatch(toasted({ tone: "info", text: "You have been signed out." }));
    return null;
  }
}

function become(me: Me | null) {
  store.dispatch(identified(me));
  socket.restart();
}

export function identify() {
  lookUp().then(become, () => setTimeout(identify, 3000));
}

/** Identifies the visitor now, and again when another tab signs in or out. */
export function followStoredToken() {
  identify();
  window.addEventListener("storage", (event) => event.key === storedToken.key && identify());
}

export async function adopt({ token }: Credentials) {
  storedToken.set(token);
  become(await lookUp());
}

export function forget() {
  storedToken.set(null);
  become(null);
}

let arriving: Promise<Me> | null = null;

async function arrive(name: string): Promise<Me> {
  let me = await lookUp();
  if (!me) {
    const { token, player } = await accounts.newGuest(name);
    storedToken.set(token);
    me = { ...player, email: null };
  }
  become(me);
  return me;
}

/** The visitor, who becomes a guest the first time that they need to be someone. */
export async function ensurePlayer(name?: string): Promise<Me> {
  const { me } = store.getState().session;
  if (me) return me;
  arriving ??= arrive(name || `guest-${100 + Math.floor(Math.random() * 900)}`).finally(() => {
    arriving = null;
  });
  return arriving;
}
