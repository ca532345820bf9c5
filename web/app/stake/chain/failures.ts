// Sorts the errors of nodes and wallets, which agree on neither codes nor shapes.
import type { Hex } from "viem";

/** A failure whose message is already written for people. */
export class PlainError extends Error {}

export class WrongChain extends PlainError {}

export type FailureKind = "declined" | "reverted" | "tooPoor" | "throttled" | "tooWide" | "pruned" | "unknown";

/** EIP-1193: the user turned the request down, or has not let the page use the account. */
const DECLINED_CODES = [4001, 4100];
const THROTTLE_STATUSES = [429, 402];
const TOO_LARGE_STATUS = 413;

// The code -32005 stands for a throttle and for a range limit alike, so only the words can tell.
const THROTTLE_WORDS =
  /rate.?limit|request (rate|count|limit)|too many requests|per second|quota|capacity|credits|throttl|payment required/i;
const TOO_WIDE_WORDS = /\brange\b|too (large|wide|big)|too many (blocks|logs|results)|than \d+ results|response size/i;
/** A node that is behind also speaks of the range, and will catch up. */
const BEHIND_WORDS = /beyond current head|invalid block range/i;
const PRUNED_WORDS = /missing trie node|historical state|state.* (not available|unavailable)|pruned|archive/i;
const STATUS_IN_WORDS = /\b(?:status|http|code)\D{0,8}(\d{3})\b/i;
/** Older Nethermind puts a word before the bytes. */
const REVERT_DATA = /^(?:Reverted )?(0x[0-9a-f]{8,})$/i;

/** Wallets wrap a node's error in their own, under any of these names. */
const WRAPPERS = ["cause", "data", "error", "originalError"];
const DEEPEST_WRAPPING = 6;

/** Every code, status and text in an error, however it is wrapped. */
export function cluesIn(cause: unknown, depth = 0): (string | number)[] {
  if (typeof cause === "string" || typeof cause === "number") return [cause];
  if (typeof cause !== "object" || cause === null || depth > DEEPEST_WRAPPING) return [];
  const fields = cause as Record<string, unknown>;
  const names = ["code", "status", "httpStatus", "message", ...WRAPPERS];
  return names.flatMap((name) => cluesIn(fields[name], depth + 1));
}

/** The bytes with which the contract refused, if it did. */
export function revertDataOf(cause: unknown): Hex | null {
  const found = cluesIn(cause).map((clue) => String(clue).match(REVERT_DATA)?.[1]);
  return (found.find(Boolean) as Hex | undefined) ?? null;
}

export function kindOf(cause: unknown): FailureKind {
  const clues = cluesIn(cause);
  const words = clues.filter((clue) => typeof clue === "string").join("\n");
  const codes = [...clues, Number(words.match(STATUS_IN_WORDS)?.[1])];
  const hasCode = (wanted: number[]) => wanted.some((code) => codes.includes(code));

  if (hasCode(DECLINED_CODES)) return "declined";
  if (hasCode(THROTTLE_STATUSES)) return "throttled";
  if (revertDataOf(cause) || /revert/i.test(words)) return "reverted";
  if (/insufficient funds/i.test(words)) return "tooPoor";
  if (BEHIND_WORDS.test(words)) return "unknown";
  if (hasCode([TOO_LARGE_STATUS]) || TOO_WIDE_WORDS.test(words)) return "tooWide";
  if (THROTTLE_WORDS.test(words)) return "throttled";
  if (PRUNED_WORDS.test(words)) return "pruned";
  return "unknown";
}
