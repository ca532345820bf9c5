import { lobbies } from "../net/commands";
import { failureOf } from "../net/http";
import { storedHostKeys } from "../storage";

/** The server keeps only a key's hash, so the browser remembers those of its latest lobbies. */
const MOST_REMEMBERED = 50;

type Remembered = [lobby: string, key: string];

function remembered(): Remembered[] {
  try {
    const entries: unknown = JSON.parse(storedHostKeys.get() ?? "[]");
    return Array.isArray(entries) ? entries.filter((entry): entry is Remembered => Array.isArray(entry)) : [];
  } catch {
    return [];
  }
}

export function rememberHostKey(lobby: string, key: string) {
  const others = remembered().filter(([id]) => id !== lobby);
  storedHostKeys.set(JSON.stringify([...others, [lobby, key]].slice(-MOST_REMEMBERED)));
}

/** It may have been cancelled from another browser. For the host, a claim changes nothing and so is a test. */
async function stillWorks(lobby: string, key: string): Promise<boolean> {
  try {
    await lobbies.claim(lobby, { key, leave_seat: true });
    return true;
  } catch (cause) {
    if (failureOf(cause).code === "forbidden") return false;
    throw cause;
  }
}

async function makeKey(lobby: string, earlier: "keep" | "cancel"): Promise<string> {
  const { key } = await lobbies.newHostKey(lobby, { keep_earlier: earlier === "keep" });
  rememberHostKey(lobby, key);
  return key;
}

/** The key that this browser has already, or else a further one. Either way, every earlier link stays good. */
export async function hostKey(lobby: string): Promise<string> {
  const key = remembered().find(([id]) => id === lobby)?.[1];
  if (key && (await stillWorks(lobby, key))) return key;
  return makeKey(lobby, "keep");
}

/** A new key, in place of all the earlier ones. */
export const replaceHostKeys = (lobby: string) => makeKey(lobby, "cancel");
