import { Notice } from "@ui/basics/Feedback";
import type { Lobby } from "@wire";
import { useMe } from "../store/store";
import { hostDeletion, ownDeparture } from "./news";

/** What every page of a lobby must say: that the viewer is out of it, or that its host is gone. */
export function LobbyNews({ lobby }: { lobby: Lobby }) {
  const departure = ownDeparture(lobby, useMe()?.id);
  const deletion = hostDeletion(lobby);
  return (
    <>
      {departure && <Notice tone="warn">{departure}</Notice>}
      {deletion && <Notice tone="warn">{deletion}</Notice>}
    </>
  );
}
