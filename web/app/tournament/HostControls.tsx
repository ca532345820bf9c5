import { Button } from "@ui/basics/Button";
import type { Contest, Lobby } from "@wire";
import { useAction } from "../hooks/useAction";
import { StopButton } from "../lobby/ContestCard";
import { isLive, rematch } from "../lobby/contest";
import { lobbies } from "../net/commands";

export function HostControls({ lobby, contest }: { lobby: Lobby; contest: Contest }) {
  const { run, busy } = useAction();
  const steer = (order: Parameters<typeof lobbies.steer>[1]) => () => run(() => lobbies.steer(lobby.id, order));
  if (!isLive(contest)) {
    return (
      <Button variant="primary" busy={busy} onClick={() => run(() => lobbies.start(lobby.id, rematch(lobby, contest)))}>
        Run it again
      </Button>
    );
  }
  const paused = contest.state === "paused";
  return (
    <>
      {contest.state === "waiting" && (
        <Button variant="primary" busy={busy} onClick={steer("next-round")}>
          Next round
        </Button>
      )}
      <Button
        variant={paused ? "primary" : "plain"}
        icon={paused ? "play" : "pause"}
        busy={busy}
        onClick={steer(paused ? "resume" : "pause")}
      >
        {paused ? "Resume" : "Pause"}
      </Button>
      <StopButton lobby={lobby} />
    </>
  );
}
