import { Notice } from "@ui/basics/Feedback";
import type { Lobby } from "@wire";
import { useSite } from "../shell/useSite";
import { useMe } from "../store/store";
import { forcedClosing, ownDeparture } from "./news";

/** What every page of a lobby must say: that the viewer is out of it, or that it has been closed over its host's head. */
export function LobbyNews({ lobby }: { lobby: Lobby }) {
  const departure = ownDeparture(lobby, useMe()?.id);
  const closing = forcedClosing(lobby, useSite());
  return (
    <>
      {departure && <Notice tone="warn">{departure}</Notice>}
      {closing && <Notice tone="warn">{closing}</Notice>}
    </>
  );
}
