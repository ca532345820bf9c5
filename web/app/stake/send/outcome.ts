// Finds out from the chain what became of a transaction. The wallet may have replaced it, or never told its hash.
import type { Hash } from "viem";
import { decodeLogs } from "../chain/events";
import { isDevelopment } from "../chain/networks";
import { backoff, type Pace, sleep, untilVisible } from "../chain/pacing";
import { Budget } from "../search/Budget";
import { EVERY_EVENT } from "../search/LogReader";
import type { Venue } from "../venue";
import { isEffectOf } from "./calls";
import type { Submission } from "./submit";

/** Looks come quickly while a block is due, and then thin out. */
const PACE: Pace = { pauseMs: 1000, longestBackoffMs: 60_000 };
const DEVELOPMENT_PACE: Pace = { pauseMs: 200, longestBackoffMs: 2000 };
const LOOKS_PER_DOUBLING = 4;
const PATIENCE_MS = 180_000;
/** One node of a hosted service can be behind another, so nothing is concluded from a single look. */
const LOOKS_TO_CONCLUDE = 3;
const OVERLAP_BLOCKS = 3;

export type Outcome =
  /** It took effect, in this transaction. */
  | { kind: "done"; tx: Hash }
  | { kind: "reverted" }
  /** Its nonce went to a transaction that did something else. */
  | { kind: "replaced" };

/** Why there is no outcome yet: the chain shows no sign of it, or has not put it in a block. */
export type Delay = "unseen" | "overdue";

type Look = Outcome | { kind: "waiting" } | { kind: "unseen" };

const paceFor = ({ contract }: Venue) => (isDevelopment(contract.chain.id) ? DEVELOPMENT_PACE : PACE);

/** Whether a transaction of the account's is waiting for a block, whichever page or program sent it. */
export async function hasUnconfirmed({ contract: { rpc }, account }: Venue): Promise<boolean> {
  // In this order, one that is mined between the two reads is not taken to be waiting.
  const sent = await rpc.nonce(account, "pending");
  return sent > (await rpc.nonce(account));
}

/** Watches until none of the account's transactions is waiting, or `signal` is aborted. */
export async function untilConfirmed(venue: Venue, signal: AbortSignal): Promise<void> {
  for (let looks = 0; ; looks++) {
    await sleep(backoff(paceFor(venue), looks / LOOKS_PER_DOUBLING));
    await untilVisible();
    if (signal.aborted || !(await hasUnconfirmed(venue).catch(() => true))) return;
  }
}

/** Watches until there is an outcome. `onDelay` is told when the person should no longer be kept waiting. */
export async function awaitOutcome(
  venue: Venue,
  submission: Submission,
  onDelay: (delay: Delay) => void,
  signal: AbortSignal,
): Promise<Outcome> {
  const pace = paceFor(venue);
  const watch = new Watch(venue, submission);
  const began = Date.now();
  const tally = { replaced: 0, unseen: 0 };
  for (let looks = 0; ; looks++) {
    const look = await watch.look(signal).catch((): Look => ({ kind: "waiting" }));
    signal.throwIfAborted();
    if (look.kind === "done" || look.kind === "reverted") return look;
    if (look.kind !== "waiting") tally[look.kind] += 1;
    if (tally.replaced === LOOKS_TO_CONCLUDE) return { kind: "replaced" };

    const isOverdue = Date.now() - began > PATIENCE_MS;
    if (look.kind === "unseen" && tally.unseen >= LOOKS_TO_CONCLUDE) onDelay("unseen");
    else if (isOverdue) onDelay("overdue");
    if (isOverdue) await untilVisible();
    await sleep(backoff(pace, look.kind === "replaced" ? 1 : looks / LOOKS_PER_DOUBLING));
    signal.throwIfAborted();
  }
}

class Watch {
  /** The latest block known not to hold the transaction. */
  private unspentAt: number;
  /** The first block at which its nonce was seen to be spent. */
  private spentAt: number | null = null;
  private searchFrom: number | null = null;
  private readonly budget: Budget;

  constructor(
    private readonly venue: Venue,
    private readonly submission: Submission,
  ) {
    this.unspentAt = submission.block;
    this.budget = new Budget(venue.contract.chain.id);
  }

  async look(signal: AbortSignal): Promise<Look> {
    const { contract, account } = this.venue;
    const { rpc } = contract;
    const { hash, nonce, call } = this.submission;
    await contract.checkChain();

    const receipt = hash && (await rpc.receipt(hash));
    if (receipt) {
      if (receipt.status === "0x0") return { kind: "reverted" };
      // Some wallets answer for the old hash with the receipt of its replacement.
      const effect = decodeLogs(receipt.logs, contract.address).find((log) => isEffectOf(call, account, log));
      return effect ? { kind: "done", tx: effect.transactionHash } : { kind: "replaced" };
    }

    const head = (await rpc.head()).number;
    if ((await rpc.nonce(account, head)) > nonce) return this.findEffect(head, signal);
    this.unspentAt = head;
    this.spentAt = null;
    this.searchFrom = null;
    const isOnItsWay = hash !== null || (await rpc.nonce(account, "pending")) > nonce;
    return { kind: isOnItsWay ? "waiting" : "unseen" };
  }

  /** Searches the few blocks in which the nonce was spent. */
  private async findEffect(head: number, signal: AbortSignal): Promise<Look> {
    const { logs, account } = this.venue;
    this.spentAt ??= head;
    // A reorganisation can put the transaction at a height that was already looked at.
    this.searchFrom ??= Math.min(Math.max(this.unspentAt - OVERLAP_BLOCKS, this.submission.block + 1), this.spentAt);
    this.budget.allowOneStep();
    while (await this.budget.step(signal)) {
      const slice = await logs.oldest({ from: this.searchFrom, to: this.spentAt }, EVERY_EVENT);
      if (!slice) continue;
      const effect = slice.logs.find((log) => isEffectOf(this.submission.call, account, log));
      if (effect) return { kind: "done", tx: effect.transactionHash };
      this.searchFrom = slice.to + 1;
      if (slice.to < this.spentAt) continue;
      this.searchFrom = null;
      return { kind: "replaced" };
    }
    return { kind: "waiting" };
  }
}
