import type { Credentials, Me } from "@wire";
import { accounts } from "../net/commands";
import { failureOf, SiteBan, watchers } from "../net/http";
import { storedBannedToken, storedFormerGuest, storedHostKeys, storedToken } from "../storage";
import { toasted } from "./messages";
import { reads } from "./reads";
import { banChanged, hasAccount, identified, roleChanged } from "./session";
import { socket, store } from "./store";

/** Time for the answer that ended a guest's token to bring its successor. */
const SUCCESSION_MS = 2000;

/** The sign-up or sign-in that is under way, which may end a guest's token some time before it brings the next. */
let succession: Promise<unknown> | null = null;

const session = () => store.getState().session;

function keepToken(token: string | null) {
  storedToken.set(token);
  storedFormerGuest.set(null);
  storedBannedToken.set(null);
  store.dispatch(banChanged(null));
}

function discardSecrets() {
  keepToken(null);
  storedHostKeys.set(null);
}

function noteBan(token: string, message: string) {
  // In this order, another tab always finds the token in one place or the other.
  storedBannedToken.set(token);
  storedToken.set(null);
  storedHostKeys.set(null);
  store.dispatch(banChanged(message));
}

const serverRead = reads.endpoints.server;
const rereadServer = () => store.dispatch(serverRead.initiate(undefined, { subscribe: false, forceRefetch: true }));

/** Asks afresh, since a restart may have changed it. */
async function refusesGuests(): Promise<boolean> {
  const { data } = await rereadServer();
  return !!data?.site.no_guests;
}

const tokenToCheck = () => storedToken.get() ?? storedBannedToken.get();

/** Gives up a token that has ended, and says so. */
function noteEnd(token: string) {
  discardSecrets();
  // The refusal does not say whether it was a guest's. Signing up drops it if it is not.
  storedFormerGuest.set(token);
  store.dispatch(toasted({ tone: "info", text: "You have been signed out." }));
}

/** Asks who holds the stored token. Only the server's word that it is no good discards it. */
async function lookUp(): Promise<Me | null> {
  const token = tokenToCheck();
  if (!token) {
    store.dispatch(banChanged(null));
    return null;
  }
  try {
    const me = await accounts.me(token);
    if (token === storedBannedToken.get()) keepToken(token);
    store.dispatch(banChanged(null));
    return me;
  } catch (cause) {
    const isBan = cause instanceof SiteBan;
    if (!isBan && failureOf(cause).code !== "unauthorized") throw cause;
    // Signing up or in ends a guest's token, and the new one may have been stored meanwhile.
    await succession;
    if (tokenToCheck() !== token) return lookUp();
    if (isBan) noteBan(token, cause.message);
    else noteEnd(token);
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

/** A role is often granted in a terminal beside the browser, and the socket does not tell of it. */
async function checkRole() {
  const token = storedToken.get();
  if (!token || !hasAccount(session().me)) return;
  // The socket tells of a token that has ended, and of a lost connection.
  const fresh = await accounts.me(token).catch(() => null);
  const { me } = session();
  if (!fresh || fresh.id !== me?.id || fresh.role === me.role) return;
  store.dispatch(roleChanged(fresh.role));
  // The site may have gained its first administrator.
  rereadServer();
}

/** Identifies the visitor now, and again when another tab signs in or out, or the token ends. */
export function followStoredToken() {
  identify();
  window.addEventListener("storage", (event) => event.key === storedToken.key && identify());
  window.addEventListener("focus", checkRole);
  watchers.onUnauthorized = identify;
  socket.onTokenEnded = (token) => setTimeout(() => storedToken.get() === token && identify(), SUCCESSION_MS);
  socket.onBanned = (token, message) => {
    if (storedToken.get() !== token) return socket.restart();
    noteBan(token, message);
    become(null);
  };
}

/** Becomes the player that a sign-up, a sign-in or a password reset answers with. */
export async function adopt(answer: Promise<Credentials>): Promise<Credentials> {
  const { me } = session();
  const earlier = storedToken.get();
  const keep = ({ token, player }: Credentials) => {
    keepToken(token);
    if (!hasAccount(me) || !earlier || earlier === token) return;
    if (me.id !== player.id) storedHostKeys.set(null);
    // Or else it would stay among the account's devices.
    accounts.signOut(earlier).catch(() => {});
  };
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

/** Null if the site takes no guests. */
async function newGuest(name: string): Promise<Me | null> {
  if (serverRead.select()(store.getState()).data?.site.no_guests) return null;
  try {
    const { token, player } = await accounts.newGuest(name);
    keepToken(token);
    return { ...player, email: null };
  } catch (cause) {
    if (failureOf(cause).code === "forbidden" && (await refusesGuests())) return null;
    throw cause;
  }
}

let arriving: Promise<Me | null> | null = null;

async function arrive(name: string): Promise<Me | null> {
  const found = await lookUp();
  const { ban } = session();
  if (ban) throw new SiteBan("banned", ban);
  const me = found ?? (await newGuest(name));
  become(me);
  return me;
}

/**
 * The visitor, who becomes a guest the first time that they need to be someone.
 * Null on a site that takes no guests, where they have to sign in first.
 */
export async function ensurePlayer(name?: string): Promise<Me | null> {
  const { me } = session();
  if (me) return me;
  arriving ??= arrive(name || `guest-${100 + Math.floor(Math.random() * 900)}`).finally(() => {
    arriving = null;
  });
  return arriving;
}
