import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { Hash } from "viem";
import { explain } from "../explain";
import type { Venue } from "../venue";
import type { Call } from "./calls";
import { awaitOutcome, type Delay, hasUnconfirmed, untilConfirmed } from "./outcome";
import { EarlierUnconfirmed, type Submission, submit } from "./submit";

const DELAYS: Record<Delay, string> = {
  unseen:
    "Your wallet gave no answer, and the chain shows no transaction so far. This page is still watching. Look in your wallet before you send it again.",
  overdue: "The transaction is not confirmed yet, and may still be. This page is still watching.",
};

const REVERTED = "The transaction failed, probably because the game changed first. Only its gas was spent.";
const REPLACED = "The transaction was cancelled or replaced in your wallet, so it had no effect here.";
/** With no hash there is no receipt to tell a failure from a replacement. */
const NO_EFFECT = "The transaction failed or was replaced, so it had no effect here.";

export interface Sender {
  /** A transaction is on its way. */
  busy: boolean;
  /** So is one that this screen did not send: from before a reload, or from another tab. */
  hasEarlier: boolean;
  problem: string | null;
  /** `onDone` is given the transaction that took effect, however late that is. */
  send: (call: Call, onDone?: (tx: Hash) => void) => void;
}

interface SenderEvents {
  onSend: () => void;
  /** Resolves once the page shows the chain as it now is. */
  refresh: () => Promise<unknown>;
}

/** Sends one transaction at a time, and watches the last until its outcome is known. */
export function useSender(venue: Venue, { onSend, refresh }: SenderEvents): Sender {
  const [busy, setBusy] = useState(false);
  const [hasEarlier, setHasEarlier] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);
  // State changes too late to stop a second tap.
  const isSending = useRef(false);
  const watching = useRef<AbortController>(null);

  const watchAfresh = () => {
    watching.current?.abort();
    watching.current = new AbortController();
    return watching.current.signal;
  };

  const awaitEarlier = async (signal: AbortSignal) => {
    setHasEarlier(true);
    await untilConfirmed(venue, signal);
    if (!signal.aborted) await refresh();
    if (signal.aborted) return;
    setHasEarlier(false);
    setProblem(null);
  };

  const lookForEarlier = useEffectEvent(async () => {
    const signal = watchAfresh();
    // The polls report a node that fails, and `submit` looks again before anything is sent.
    const isWaiting = await hasUnconfirmed(venue).catch(() => false);
    if (isWaiting && !signal.aborted) await awaitEarlier(signal);
  });

  useEffect(() => {
    lookForEarlier();
    return () => watching.current?.abort();
  }, []);

  const release = (text: string | null) => {
    isSending.current = false;
    setBusy(false);
    setProblem(text);
  };

  const conclude = async (submission: Submission, signal: AbortSignal, onDone?: (tx: Hash) => void) => {
    const outcome = await awaitOutcome(venue, submission, (delay) => release(DELAYS[delay]), signal);
    if (outcome.kind === "reverted") return REVERTED;
    if (outcome.kind === "replaced") return submission.hash ? REPLACED : NO_EFFECT;
    onDone?.(outcome.tx);
    return null;
  };

  const send: Sender["send"] = async (call, onDone) => {
    if (isSending.current) return;
    isSending.current = true;
    setBusy(true);
    setProblem(null);
    setHasEarlier(false);
    onSend();
    const signal = watchAfresh();

    const text = await submit(venue, call)
      .then((submission) => conclude(submission, signal, onDone))
      .catch((cause) => {
        if (cause instanceof EarlierUnconfirmed && !signal.aborted) awaitEarlier(signal);
        return explain(cause);
      });
    if (signal.aborted) return;
    const refreshed = refresh();
    // Until then the board is the one from before the move, and must not take another.
    if (text === null) await refreshed;
    if (!signal.aborted) release(text);
  };

  return { busy, hasEarlier, problem, send };
}
