import type { Credentials, Me } from "@wire";
import { accounts } from "../net/commands";
import { failureOf, watchers } from "../net/http";
import { storedHostKeys, storedToken } from "../storage";
import { toasted } from "./messages";
import { identified } from "./session";
import { socket, store } from "./store";

/** Time for the answer that ended a guest's token to bring its successor. */
const SUCCESSION_MS = 2000;

/** The sign-up or sign-in that is under way, which may end a guest's token some time before it brings the next. */
let succession: Promise<unknown> | null = null;

function discardSecrets() {
  storedToken.set(null);
  storedHostKeys.set(null);
}

/** Asks who holds the stored token. Only the server's word that it is no good discards it. */
async function lookUp(): Promise<Me | null> {
  const token = storedToken.get();
  try {
    return token ? await accounts.me() : null;
  } catch (cause) {
    if (failureOf(cause).code !== "unauthorized") throw cause;
    // Signing up or in ends a guest's token, and the new one may have been stored meanwhile.
    await succession;
    if (storedToken.get() !== token) return lookUp();
    discardSecrets();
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

/** Identifies the visitor now, and again when another tab signs in or out, or the token ends. */
export function followStoredToken() {
  identify();
  window.addEventListener("storage", (event) => event.key === storedToken.key && identify());
  watchers.onUnauthorized = identify;
  socket.onTokenEnded = (token) => setTimeout(() => storedToken.get() === token && identify(), SUCCESSION_MS);
}

/** Becomes the player that a sign-up or sign-in answers with. */
export async function adopt(answer: Promise<Credentials>): Promise<Credentials> {
  const keep = ({ token }: Credentials) => storedToken.set(token);
  // A failure is the caller's to report.
  succession = answer.then(keep, () => {});
  await succession;
  const credentials = await answer;
  become(await lookUp());
  return credentials;
}

export function forget() {
  discardSecrets();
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
