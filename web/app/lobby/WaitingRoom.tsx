import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { Spinner } from "@ui/basics/Feedback";
import { PageHeading } from "@ui/basics/PageHeading";
import { titleOf } from "@ui/boards/families";
import type { Level, Lobby } from "@wire";
import { useEffect } from "react";
import { useNavigate } from "react-router";
import { startedPath } from "../home/begin";
import { WhoWaits } from "../home/QuickMatchCard";
import { useAction } from "../hooks/useAction";
import { lobbies } from "../net/commands";
import { HousePicker } from "./PlayersCard";

/** The server forgets a waiting player who has been silent for 8 s. */
const ASK_AGAIN_MS = 2500;

export function WaitingRoom({ lobby: { id, ruleset } }: { lobby: Lobby }) {
  const navigate = useNavigate();
  const { run, busy } = useAction();
  useEffect(() => {
    const timer = setInterval(async () => {
      const found = await lobbies.quickMatch({ ruleset, lobby: id }).catch(() => null);
      if (found && found.id !== id) navigate(startedPath(found), { replace: true });
    }, ASK_AGAIN_MS);
    return () => clearInterval(timer);
  }, [id, ruleset, navigate]);

  const giveUp = () => lobbies.steer(id, "finish");
  const takeHouse = async (level: Level) => {
    await lobbies.addHouse(id, level);
    await lobbies.start(id, { move_time_ms: null });
  };
  return (
    <div className="stack narrow">
      <PageHeading eyebrow={`${titleOf(ruleset)} · quick match`} title="Waiting for a stranger" />
      <Card>
        <Spinner>The game begins as soon as someone else asks for it.</Spinner>
        <HousePicker action="Take the house instead" onPick={takeHouse} />
        <div className="row">
          <Button busy={busy} onClick={() => run(() => giveUp().then(() => navigate("/")))}>
            Stop waiting
          </Button>
        </div>
      </Card>
      <Card title="Also waiting">
        <WhoWaits onLeave={giveUp} />
      </Card>
    </div>
  );
}
