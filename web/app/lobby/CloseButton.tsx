import { ConfirmButton } from "@ui/basics/ConfirmButton";
import type { Lobby } from "@wire";
import { useAction } from "../hooks/useAction";
import { lobbies } from "../net/commands";
import { mayEndPlay } from "./steering";

/** Closes a lobby. It is not offered while that would end games that the host may not. */
export function CloseButton({ lobby }: { lobby: Lobby }) {
  const { run } = useAction();
  if (!mayEndPlay(lobby)) return null;
  return (
    <ConfirmButton
      question="Close this lobby for good?"
      consequence="Games in play are called off and the bots are sent home. Every result keeps its page and its files."
      onConfirm={() => run(() => lobbies.steer(lobby.id, "finish"))}
    >
      Close the lobby
    </ConfirmButton>
  );
}
