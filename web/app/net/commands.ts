import type * as Wire from "@wire";
import { storedFormerGuest, storedToken } from "../storage";
import { API, insisting, request } from "./http";

/** Requests that change something, or that a click asks for once. What pages read is in `store/reads.ts`. */

/** A move is sent about once a second, so this rides out five minutes in a tunnel. */
const MOVE_ATTEMPTS = 300;

export const lobbies = {
  create: (lobby: Wire.NewLobby) => request<Wire.Lobby>("POST", "lobbies", lobby),
  find: (code: string) => request<Wire.Lobby>("GET", `lobbies/${encodeURIComponent(code)}`),
  change: (id: string, change: Wire.LobbyChange) => request<Wire.Lobby>("PATCH", `lobbies/${id}`, change),
  join: (codeOrId: string, join: Wire.Join = {}) =>
    request<Wire.Lobby>("POST", `lobbies/${encodeURIComponent(codeOrId)}/join`, join),
  addHouse: (id: string, level: Wire.Level) => request<Wire.Lobby>("POST", `lobbies/${id}/house`, { level }),
  remove: (id: string, player: string) => request("DELETE", `lobbies/${id}/players/${player}`),
  ban: (id: string, player: string) => request("PUT", `lobbies/${id}/bans/${player}`, {}),
  liftBan: (id: string, player: string) => request("DELETE", `lobbies/${id}/bans/${player}`),
  start: (id: string, start: Wire.Start = {}) => request<Wire.Lobby>("POST", `lobbies/${id}/start`, start),
  steer: (id: string, order: "pause" | "resume" | "next-round" | "stop" | "finish") =>
    request<Wire.Lobby>("POST", `lobbies/${id}/${order}`, {}),
  /** Closes a lobby from a page that is itself closing, and so will hear no answer. */
  finishOnTheWayOut: (id: string) =>
    fetch(`${API}/lobbies/${id}/finish`, {
      method: "POST",
      headers: { Authorization: `Bearer ${storedToken.get()}` },
      body: "{}",
      keepalive: true,
    }).catch(() => null),
  /** Offers one, or accepts the offer. */
  rematch: (id: string, contest: number) => request<Wire.Lobby>("POST", `lobbies/${id}/rematch`, { contest }),
  dropRematch: (id: string) => request<Wire.Lobby>("DELETE", `lobbies/${id}/rematch`),
  replayMatch: (id: string, match: string) => request("POST", `lobbies/${id}/matches/${match}/replay`, {}),
  newHostKey: (id: string, wish: Wire.NewHostKey) => request<Wire.HostKey>("POST", `lobbies/${id}/host-key`, wish),
  claim: (id: string, claim: Wire.Claim) => request<Wire.Lobby>("POST", `lobbies/${id}/claim`, claim),
  quickMatch: (wish: Wire.QuickMatch) => request<Wire.Lobby>("POST", "quick-match", wish),
  match: (id: string) => request<Wire.MatchDetail>("GET", `matches/${id}`),
};

export const games = {
  move: (id: string, move: Wire.NewMove) =>
    insisting(() => request<Wire.Game>("POST", `games/${id}/moves`, move), MOVE_ATTEMPTS),
  resign: (id: string) => request<Wire.Game>("POST", `games/${id}/forfeit`, { reason: "resign" }),
  /** Offers one, or accepts the offer. */
  draw: (id: string) => request<Wire.Game>("POST", `games/${id}/draw`, {}),
  dropDraw: (id: string) => request<Wire.Game>("DELETE", `games/${id}/draw`),
  callOff: (id: string) => request<Wire.Game>("POST", `games/${id}/call-off`, {}),
  claim: (id: string) => request<Wire.Game>("POST", `games/${id}/claim`, {}),
  undo: (id: string, version: number) => request<Wire.Game>("POST", `games/${id}/undo`, { version }),
  company: (id: string) => request<Wire.Company>("GET", `games/${id}/company`),
  autoplay: (id: string, mode: Wire.Autoplay) => request<Wire.Game>("POST", `games/${id}/autoplay`, { mode }),
  hint: (id: string) => request<Wire.Outlook>("GET", `games/${id}/hint`),
  frames: (wanted: Wire.FramesWanted) => insisting(() => request<Wire.Frames>("POST", "positions", wanted)),
  upload: (file: File) => request<Wire.Upload>("POST", "records", file),
};

/** A way into an account. A guest's token goes with it, and that carries their games over. */
function enter<T = Wire.Credentials>(path: string, body: unknown) {
  return request<T>("POST", path, body, { token: storedToken.get() ?? storedFormerGuest.get() });
}

export const accounts = {
  me: (token: string) => insisting(() => request<Wire.Me>("GET", "me", undefined, { token }), 5),
  newGuest: (name: string) => request<Wire.Credentials>("POST", "guests", { name }),
  signUp: (form: Wire.SignUp) => enter("accounts", form),
  signIn: (form: Wire.SignIn) => enter("session", form),
  signOut: (token?: string) => request("DELETE", "session", undefined, { token }),
  beginSignOn: (wish: Wire.NewSignOn) => enter<Wire.SignOnStart>("sign-on", wish),
  finishSignOn: (answer: Wire.SignOnReturn) => enter("sign-on/finish", answer),
  unlinkSignOn: () => request("DELETE", "me/sign-on"),
  resetPassword: (reset: Wire.PasswordReset) => enter("password-reset", reset),
  endDevice: (id: string) => request("DELETE", `me/devices/${id}`),
  endOtherDevices: () => request("DELETE", "me/devices"),
  rename: (name: string) => request<Wire.Me>("PATCH", "me", { name }),
  changePassword: (change: Wire.PasswordChange) => request("PUT", "me/password", change),
  erase: (password: string) => request("POST", "me/delete", { password }),
  newBot: (name: string) => request<Wire.Credentials>("POST", "me/bots", { name }),
  deleteBot: (id: string) => request("DELETE", `me/bots/${id}`),
  renewBotToken: (id: string) => request<Wire.Credentials>("POST", `me/bots/${id}/token`, {}),
  revokeBotToken: (id: string) => request("DELETE", `me/bots/${id}/token`),
};
