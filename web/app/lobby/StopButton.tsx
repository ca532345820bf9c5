import { ConfirmButton } from "@ui/basics/ConfirmButton";
import type { Lobby } from "@wire";
import { useAction } from "../hooks/useAction";
import { lobbies } from "../net/commands";

export function StopButton({ lobby }: { lobby: Lobby }) {
  const { run } = useAction();
  return (
    <ConfirmButton
      question="Stop play now?"
      consequence="Games in play are called off, and their matches count for nobody. Finished matches stand."
      onConfirm={() => run(() => lobbies.steer(lobby.id, "stop"))}
    >
      Stop
    </ConfirmButton>
  );
}
