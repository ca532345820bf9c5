import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { Spinner } from "@ui/basics/Feedback";
import { PageHeading } from "@ui/basics/PageHeading";
import { titleOf } from "@ui/boards/families";
import type { Level, Lobby } from "@wire";
import { useEffect } from "react";
import { useNavigate } from "react-router";
import { HowToPlay } from "../game/HowToPlay";
import { startedPath } from "../home/begin";
import { WhoWaits } from "../home/QuickMatchCard";
import { useAction } from "../hooks/useAction";
import { lobbies } from "../net/commands";
import { toasted } from "../store/messages";
import { useAppDispatch } from "../store/store";
import { HousePicker } from "./PlayersCard";
import { useSearchWhileHere } from "./search";

/** The server forgets a waiting player who has been silent for 8 s. */
const ASK_AGAIN_MS = 2500;

export function WaitingRoom({ lobby }: { lobby: Lobby }) {
  const { id, ruleset } = lobby;
  const { rated } = lobby.settings;
  const navigate = useNavigate();
  const dispatch = useAppDispatch();
  const { run, busy } = useAction();
  useSearchWhileHere(id);
  useEffect(() => {
    const timer = setInterval(async () => {
      const found = await lobbies.quickMatch({ ruleset, rated, lobby: id }).catch(() => null);
      if (found && found.id !== id) navigate(startedPath(found), { replace: true });
    }, ASK_AGAIN_MS);
    return () => clearInterval(timer);
  }, [id, ruleset, rated, navigate]);

  /** A stranger may come at the very moment of a click, and then the lobby's page leads to the game. */
  const unlessMatched = async (action: () => Promise<unknown>): Promise<"done" | "matched"> => {
    try {
      await action();
      return "done";
    } catch (cause) {
      const now = await lobbies.find(id);
      if (!now.strangers) throw cause;
      dispatch(toasted({ tone: "info", text: "A stranger has just come, so your game is on." }));
      return "matched";
    }
  };
  const giveUp = () => unlessMatched(() => lobbies.steer(id, "finish"));
  const stopWaiting = async () => {
    if ((await giveUp()) === "done") navigate("/");
  };
  const takeHouse = (level: Level) =>
    unlessMatched(async () => {
      await lobbies.addHouse(id, level);
      await lobbies.start(id, { move_time_ms: null, rated: false });
      // The clock was for a stranger's sake, so later games against the house have none either.
      await lobbies.change(id, { move_time_ms: null, rated: false });
    });
  return (
    <div className="stack narrow">
      <PageHeading eyebrow={`${titleOf(lobby)} · ${rated ? "rated " : ""}quick match`} title="Waiting for a stranger" />
      <Card>
        <Spinner>The game begins as soon as someone else asks for it.</Spinner>
        <HousePicker action="Take the house instead" onPick={takeHouse} />
        <div className="row">
          <Button busy={busy} onClick={() => run(stopWaiting)}>
            Stop waiting
          </Button>
        </div>
      </Card>
      {lobby.script && <HowToPlay of={lobby} />}
      <Card title="Also waiting">
        <WhoWaits onLeave={giveUp} />
      </Card>
    </div>
  );
}
