import { Button } from "@ui/basics/Button";
import type { Contest, Lobby } from "@wire";
import { useAction } from "../hooks/useAction";
import { isTournament } from "../lobby/contest";
import { StopButton } from "../lobby/StopButton";
import { barToSteering } from "../lobby/steering";
import { lobbies } from "../net/commands";

/** What the host can do to a contest under way. Letting it go on is never barred. */
export function HostControls({ lobby, contest }: { lobby: Lobby; contest: Contest }) {
  const { run, busy } = useAction();
  const steer = (order: Parameters<typeof lobbies.steer>[1]) => () => run(() => lobbies.steer(lobby.id, order));
  const paused = contest.state === "paused";
  const maySteer = !barToSteering(lobby);
  return (
    <>
      {contest.state === "waiting" && (
        <Button variant="primary" busy={busy} onClick={steer("next-round")}>
          Next round
        </Button>
      )}
      {(paused || (maySteer && isTournament(contest))) && (
        <Button
          variant={paused ? "primary" : "plain"}
          icon={paused ? "play" : "pause"}
          busy={busy}
          onClick={steer(paused ? "resume" : "pause")}
        >
          {paused ? "Resume" : "Pause"}
        </Button>
      )}
      {maySteer && <StopButton lobby={lobby} />}
    </>
  );
}
