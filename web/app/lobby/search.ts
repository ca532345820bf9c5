import type { Lobby } from "@wire";
import { useEffect, useState } from "react";
import { useNavigate } from "react-router";
import { startedPath } from "../home/begin";
import { lobbies } from "../net/commands";

/** A search for a stranger lasts only while its page is open, so that nobody is matched with an empty chair. */

/** The lobby whose search this tab ended by leaving it, which a reload or Back takes up again. */
const INTERRUPTED = "parlor.search";

function noteInterrupted(id: string) {
  try {
    sessionStorage.setItem(INTERRUPTED, id);
  } catch {
    // With no storage, a reload shows the closed lobby.
  }
}

function wasInterrupted(id: string): boolean {
  try {
    return sessionStorage.getItem(INTERRUPTED) === id;
  } catch {
    return false;
  }
}

async function endIfWaiting(id: string) {
  const lobby = await lobbies.find(id);
  if (!lobby.waiting || lobby.finished) return;
  noteInterrupted(id);
  await lobbies.steer(id, "finish");
}

/** Ends the search when the viewer goes to another page, or closes the tab. */
export function useSearchWhileHere(id: string) {
  useEffect(() => {
    const here = location.pathname;
    const unload = () => {
      noteInterrupted(id);
      lobbies.finishOnTheWayOut(id);
    };
    addEventListener("pagehide", unload);
    return () => {
      removeEventListener("pagehide", unload);
      // If this fails, the server forgets the search within seconds.
      if (location.pathname !== here) endIfWaiting(id).catch(() => null);
    };
  }, [id]);
}

/** Searches afresh if leaving the page has ended this lobby's search. True while it does. */
export function useResumedSearch({ id, ruleset, settings: { rated }, finished, contest }: Lobby): boolean {
  const navigate = useNavigate();
  const [hasFailed, setFailed] = useState(false);
  const isDue = finished && !contest && !hasFailed && wasInterrupted(id);
  useEffect(() => {
    if (!isDue) return;
    const arrive = (found: Lobby) => navigate(startedPath(found), { replace: true });
    lobbies.quickMatch({ ruleset, rated }).then(arrive, () => setFailed(true));
  }, [isDue, ruleset, rated, navigate]);
  return isDue;
}
