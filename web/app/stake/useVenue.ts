import { useEffect, useRef, useState } from "react";
import type { Address } from "viem";
import { explain } from "./explain";
import { type Call, type Snapshot, type Venue, WrongChain } from "./Venue";

const PAUSE_MS = { local: 700, public: 3000 };

interface Acting {
  /** A transaction is on its way. */
  busy: boolean;
  /** Resolves to whether it was confirmed. */
  send: (call: Call) => Promise<boolean>;
}

/** What every part of the connected page is given. */
export interface Shared {
  venue: Venue;
  snapshot: Snapshot;
  acting: Acting;
}

/** Keeps reading the chain, and sends one transaction at a time. Key its component by venue and creator. */
export function useVenue(venue: Venue, creator: Address | null) {
  const [snapshot, setSnapshot] = useState<Snapshot | null>(null);
  const [trouble, setTrouble] = useState<{ text: string; isWrongChain: boolean } | null>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  const [busy, setBusy] = useState(false);
  const sending = useRef(false);
  const refresh = useRef(async () => {});

  useEffect(() => {
    let [current, timer, queue] = [true, 0, Promise.resolve()];
    const read = async () => {
      if (!current) return;
      try {
        const next = await venue.read(creator);
        if (current) setSnapshot(next);
        setTrouble(null);
      } catch (cause) {
        setTrouble({ text: explain(cause), isWrongChain: cause instanceof WrongChain });
      }
      clearTimeout(timer);
      timer = window.setTimeout(enqueue, venue.chain.local ? PAUSE_MS.local : PAUSE_MS.public);
    };
    // Reads take turns, so that an older answer never replaces a newer one.
    const enqueue = () => {
      queue = queue.then(read);
      return queue;
    };
    refresh.current = enqueue;
    enqueue();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [venue, creator]);

  const send = async (call: Call) => {
    if (sending.current) return false;
    sending.current = true;
    setBusy(true);
    setRefusal(null);
    const failure = await venue.send(call).then(() => null, explain);
    await refresh.current();
    sending.current = false;
    setBusy(false);
    setRefusal(failure);
    return failure === null;
  };
  const acting: Acting = { busy, send };
  return { snapshot, trouble, refusal, acting };
}
