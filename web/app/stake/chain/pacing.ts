// How long to wait between requests. A hosted node's free plan allows about one in 2 s over a day.
import { isDevelopment } from "./networks";

const DEVELOPMENT_PAUSE_MS = 700;
const POLLS_PER_CLOCK = 100;
const SHORTEST_PAUSE_MS = 2000;
/** A poll of a game is six requests, so this keeps the page under one in 4 s. */
const LONGEST_PAUSE_MS = 30_000;
/** However long a node fails, a player gets this many tries within one move's time. */
const RETRIES_PER_CLOCK = 10;
const LONGEST_BACKOFF_MS = 300_000;
const DEVELOPMENT_BACKOFF_MS = 5000;

/** The list and the account cost more to read than a game, and no clock waits on them. */
const SLOWNESS = { game: 1, list: 2, account: 5 };

export interface Pace {
  pauseMs: number;
  longestBackoffMs: number;
}

const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

/** `moveSeconds` is null until the contract's terms have been read. */
export function paceOf(subject: keyof typeof SLOWNESS, chainId: number, moveSeconds: number | null): Pace {
  if (isDevelopment(chainId)) return { pauseMs: DEVELOPMENT_PAUSE_MS, longestBackoffMs: DEVELOPMENT_BACKOFF_MS };
  if (moveSeconds === null) return { pauseMs: SHORTEST_PAUSE_MS, longestBackoffMs: LONGEST_BACKOFF_MS };
  const clockMs = moveSeconds * 1000;
  const pauseMs = clamp(clockMs / POLLS_PER_CLOCK, SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS) * SLOWNESS[subject];
  return { pauseMs, longestBackoffMs: clamp(clockMs / RETRIES_PER_CLOCK, 2 * pauseMs, LONGEST_BACKOFF_MS) };
}

/** Doubles with each failure. Up to half is taken off at random, so that pages throttled together do not return together. */
export function backoff({ pauseMs, longestBackoffMs }: Pace, failures: number): number {
  const longest = Math.min(pauseMs * 2 ** failures, longestBackoffMs);
  return longest * (1 - Math.random() / 2);
}

export const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

/** Resolves at once in a tab that is in sight, and otherwise when it comes back. */
export async function untilVisible(): Promise<void> {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}
