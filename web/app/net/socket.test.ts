import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { storedToken } from "../storage";
import { Socket, type Topic } from "./socket";

const lines: FakeLine[] = [];

class FakeLine {
  static OPEN = 1;
  readyState = 0;
  sent: string[] = [];
  onopen?: () => void;
  onclose?: () => void;
  onmessage?: (event: { data: string }) => void;
  constructor() {
    lines.push(this);
  }
  open() {
    this.readyState = FakeLine.OPEN;
    this.onopen?.();
    return this;
  }
  send(text: string) {
    this.sent.push(JSON.parse(text).type);
  }
  close() {
    this.readyState = 3;
  }
}

const TOPIC: Topic = { begin: { type: "play", lobby: "l" }, end: { type: "stop_playing", lobby: "l" } };
const listener = { onMessage: vi.fn(), onLost: vi.fn(), onEnded: vi.fn() };

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", FakeLine);
  vi.clearAllMocks();
  storedToken.set("token");
  lines.length = 0;
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("after a drop it says hello and asks for its topics again", () => {
  new Socket(listener).subscribe(TOPIC);
  lines[0]?.open().onclose?.();
  expect(listener.onLost).toHaveBeenLastCalledWith(true);
  vi.advanceTimersByTime(1000);
  expect(lines[1]?.open().sent).toEqual(["hello", "follow", "play"]);
});

test("a topic outlasts a change of page, and ends when nobody takes it up", () => {
  storedToken.set(null);
  const socket = new Socket(listener);
  const leave = socket.subscribe(TOPIC);
  const line = lines[0]?.open();
  leave();
  const leaveAgain = socket.subscribe(TOPIC);
  vi.advanceTimersByTime(5000);
  expect(line?.sent).not.toContain("stop_playing");
  leaveAgain();
  vi.advanceTimersByTime(5000);
  expect(line?.sent.at(-1)).toBe("stop_playing");
  expect(line?.readyState).toBe(3);
});

test("a silent line is pinged, and then replaced", () => {
  new Socket(listener).subscribe(TOPIC);
  const line = lines[0]?.open();
  vi.advanceTimersByTime(25_000);
  expect(line?.sent.at(-1)).toBe("ping");
  expect(lines).toHaveLength(2);
});

test("word that its token has ended is passed on, and the line stays open for watching", () => {
  const socket = new Socket(listener);
  socket.onTokenEnded = vi.fn();
  socket.subscribe(TOPIC);
  const line = lines[0]?.open();
  storedToken.set("a newer token");
  line?.onmessage?.({ data: JSON.stringify({ type: "error", id: null, error: { code: "unauthorized" } }) });
  expect(socket.onTokenEnded).toHaveBeenCalledExactlyOnceWith("token");
  expect(line?.readyState).toBe(FakeLine.OPEN);
});

test("a visitor with a token is followed on a page that wants no topic", () => {
  const socket = new Socket(listener);
  socket.follower = { onFollowing: vi.fn(), onCaughtUp: vi.fn(), onMessage: vi.fn() };
  socket.restart();
  const line = lines[0]?.open();
  expect(line?.sent).toEqual(["hello", "follow"]);
  line?.onmessage?.({ data: JSON.stringify({ type: "ok", id: null }) });
  expect(socket.follower.onCaughtUp).not.toHaveBeenCalled();
  line?.onmessage?.({ data: JSON.stringify({ type: "ok", id: 1 }) });
  expect(socket.follower.onCaughtUp).toHaveBeenCalledOnce();
});

test("a check cuts short the pause before a reconnect", () => {
  const socket = new Socket(listener);
  socket.restart();
  lines[0]?.open().onclose?.();
  socket.check();
  expect(lines).toHaveLength(2);
});

test("a check keeps a line that answers, and soon replaces one that does not", () => {
  const socket = new Socket(listener);
  socket.restart();
  const line = lines[0]?.open();
  socket.check();
  line?.onmessage?.({ data: JSON.stringify({ type: "ok", id: null }) });
  vi.advanceTimersByTime(2000);
  expect(lines).toHaveLength(1);
  socket.check();
  vi.advanceTimersByTime(2000);
  expect(lines).toHaveLength(2);
});

test("word of a ban is passed on, and the line is not tried again", () => {
  const socket = new Socket(listener);
  socket.onBanned = vi.fn();
  socket.restart();
  const line = lines[0]?.open();
  const error = { code: "unauthorized", message: "Banned for spam.", site_ban: true };
  line?.onmessage?.({ data: JSON.stringify({ type: "error", id: null, error }) });
  line?.onclose?.();
  vi.advanceTimersByTime(60_000);
  expect(socket.onBanned).toHaveBeenCalledExactlyOnceWith("token", "Banned for spam.");
  expect(lines).toHaveLength(1);
});
