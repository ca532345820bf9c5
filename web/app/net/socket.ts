import type { ClientMessage, Command, ServerMessage } from "@wire";
import { storedToken } from "../storage";
import { parseAnswer } from "./answers";
import { API } from "./http";

/** Long enough to span a change of page, so that a player is not shown as away in between. */
const LINGER_MS = 1500;
const HEARTBEAT_MS = 15_000;
const LONGEST_RETRY_MS = 4000;
/** How long a line that is in doubt has to answer. */
const CHECK_MS = 1500;
/** No other command has an id, so this picks out the answer to `follow`. */
const FOLLOW_ID = 1;

export interface Topic {
  begin: Command;
  end: Command;
}

interface Listener {
  onMessage: (message: ServerMessage) => void;
  onLost: (lost: boolean) => void;
  /** The topic's views stop here, so what is held of it will go stale. */
  onEnded: (end: Command) => void;
}

/** Whoever keeps track of the visitor's own games and lobbies. */
export interface Follower {
  /** `follow` is being sent, so the games in play are about to come. */
  onFollowing: () => void;
  /** They have all come. */
  onCaughtUp: () => void;
  onMessage: (message: ServerMessage) => void;
}

/**
 * The page's one WebSocket. It is open while the visitor has a token or a topic is wanted.
 * After each reconnect it follows the visitor and asks for every topic again.
 */
export class Socket {
  private line: WebSocket | null = null;
  private topics = new Map<string, Topic & { users: number; linger?: number }>();
  private failures = 0;
  private timer: number | undefined;
  /** Called when the server no longer accepts the token that this socket said hello with. */
  onTokenEnded: (token: string) => void = () => {};
  /** Called when its holder is banned, with the server's sentence. The socket stays closed until it is restarted. */
  onBanned: (token: string, message: string) => void = () => {};
  follower: Follower | null = null;

  constructor(private listener: Listener) {}

  /** Returns the function that gives the topic up. */
  subscribe(topic: Topic): () => void {
    const key = JSON.stringify(topic.begin);
    const entry = this.topics.get(key) ?? { ...topic, users: 0 };
    clearTimeout(entry.linger);
    this.topics.set(key, entry);
    // Asking twice is harmless, and mends a `play` that the server ended when the player left.
    if (entry.users++ === 0) this.send(topic.begin);
    if (!this.line) this.restart();
    return () => {
      if (--entry.users > 0) return;
      entry.linger = window.setTimeout(() => {
        this.topics.delete(key);
        this.send(topic.end);
        this.listener.onEnded(topic.end);
        if (!this.isWanted()) this.restart();
      }, LINGER_MS);
    };
  }

  /** Connects afresh, as whoever holds the stored token now. */
  restart() {
    this.hangUp();
    if (!this.isWanted()) return this.listener.onLost(false);
    const line = new WebSocket(`${location.origin.replace(/^http/, "ws")}${API}/ws`);
    this.line = line;
    let token: string | null = null;
    line.onopen = () => {
      token = storedToken.get();
      if (token) this.introduce(token);
      for (const topic of this.topics.values()) this.send(topic.begin);
    };
    line.onmessage = (event) => {
      this.failures = 0;
      this.listener.onLost(false);
      this.expectSignOfLife();
      const message = parseAnswer(event.data) as ServerMessage;
      if (message.type === "error" && message.error.site_ban && token) {
        this.hangUp();
        return this.onBanned(token, message.error.message);
      }
      const refusal = message.type === "error" && message.error.code;
      // A watch that was refused while the database was away has to be asked for again.
      if (refusal === "unavailable") this.retry(LONGEST_RETRY_MS);
      else if (refusal === "unauthorized" && token) this.onTokenEnded(token);
      else this.deliver(message);
    };
    line.onclose = () => this.retry();
    this.expectSignOfLife();
  }

  /** Finds out now whether the line is alive, and replaces it with no pause if it is not. */
  check() {
    this.failures = 0;
    if (!this.line) return this.restart();
    this.send({ type: "ping" });
    this.after(CHECK_MS, () => {
      this.listener.onLost(true);
      this.restart();
    });
  }

  private isWanted() {
    return this.topics.size > 0 || storedToken.get() !== null;
  }

  private introduce(token: string) {
    this.send({ type: "hello", token });
    this.follower?.onFollowing();
    this.send({ type: "follow", id: FOLLOW_ID });
  }

  private deliver(message: ServerMessage) {
    if (message.type === "ok" && message.id === FOLLOW_ID) return this.follower?.onCaughtUp();
    this.listener.onMessage(message);
    this.follower?.onMessage(message);
  }

  /** A dead network closes nothing, so silence is met with a ping, and more silence with a new connection. */
  private expectSignOfLife() {
    this.after(HEARTBEAT_MS, () => {
      this.send({ type: "ping" });
      this.after(HEARTBEAT_MS / 2, () => this.retry());
    });
  }

  private retry(pause = Math.min(250 * 2 ** this.failures++, LONGEST_RETRY_MS)) {
    this.hangUp();
    this.listener.onLost(true);
    this.after(pause * (0.5 + Math.random() / 2), () => this.restart());
  }

  private hangUp() {
    clearTimeout(this.timer);
    const line = this.line;
    this.line = null;
    if (!line) return;
    line.onclose = line.onmessage = null;
    // Browsers log an error when a socket is closed before it opens.
    line.onopen = () => line.close();
    if (line.readyState === WebSocket.OPEN) line.close();
  }

  private after(ms: number, action: () => void) {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(action, ms);
  }

  private send(command: ClientMessage) {
    if (this.line?.readyState === WebSocket.OPEN) this.line.send(JSON.stringify(command));
  }
}
