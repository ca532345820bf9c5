import { Button, LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { ConfirmButton } from "@ui/basics/ConfirmButton";
import { Spinner } from "@ui/basics/Feedback";
import { LEAVINGS, leavingOf } from "@ui/lobby/leaving";
import type { Game, Lobby } from "@wire";
import { useEffect, useEffectEvent, useState } from "react";
import { useNavigate } from "react-router";
import { useAction } from "../hooks/useAction";
import { isLive, isTournament } from "../lobby/contest";
import { isClosedByHost } from "../lobby/news";
import { RematchButtons } from "../lobby/RematchButtons";
import { useUsher } from "../lobby/useUsher";
import { lobbies } from "../net/commands";
import { premiered } from "../store/live";
import { useAppDispatch, useMe } from "../store/store";
import { matchLine } from "./matchLine";
import { ResultsLink } from "./ResultsLink";

/** Time to take in a result before the next game. */
const INTERVAL_MS = 2500;

interface AftermathProps {
  game: Game;
  names: readonly string[];
  lobby: Lobby | undefined;
  /** The viewer saw this game played, and so is led on to the next. */
  following: boolean;
  hasAnalysis: boolean;
}

/** What comes after a game. */
export function Aftermath({ game, names, lobby, following, hasAnalysis }: AftermathProps) {
  const navigate = useNavigate();
  const dispatch = useAppDispatch();
  const { run, busy } = useAction();
  const [asked, setAsked] = useState(false);
  const me = useMe();
  const isHost = me?.id === lobby?.host.id;
  const { next } = game.match;
  const contest = lobby?.contest ?? null;

  const goOn = () => {
    dispatch(premiered(next));
    navigate(`/game/${next}`, { replace: true });
  };
  const goOnByItself = useEffectEvent(goOn);
  useEffect(() => {
    if (!next || !following) return;
    const timer = setTimeout(goOnByItself, INTERVAL_MS);
    return () => clearTimeout(timer);
  }, [next, following]);
  useUsher(lobby, { enabled: !next, toRunning: asked, delayMs: isTournament(contest) ? INTERVAL_MS : 0 });

  const line = matchLine(game, names, contest?.departures ?? []);
  const movedOn = isLive(contest) && contest?.matches.at(-1)?.id !== game.match.id;
  const mayRestart = lobby && contest && !next && !isTournament(contest) && !lobby.finished && !movedOn;
  const hasGone = leavingOf(lobby?.departures ?? [], me?.id);
  const links = (
    <>
      {lobby && (line || isTournament(contest)) && <ResultsLink game={game} lobby={lobby} />}
      <LinkButton href={`/replay/${game.id}`}>{hasAnalysis ? "Replay and analysis" : "Replay"}</LinkButton>
    </>
  );
  return (
    <Card>
      {line && <strong>{line}</strong>}
      {next && following && <Spinner>The next game is coming up…</Spinner>}
      {lobby && !next && <Leavers game={game} lobby={lobby} viewer={me?.id} />}
      {mayRestart ? (
        <RematchButtons lobby={lobby} contest={contest} onStarted={() => setAsked(true)}>
          {isHost && (
            <ConfirmButton
              busy={busy}
              question="Close this lobby for good?"
              consequence="Nobody can play here again. Every result keeps its page and its files."
              onConfirm={() => run(() => lobbies.steer(lobby.id, "finish").then(() => navigate("/")))}
            >
              Finish
            </ConfirmButton>
          )}
          {links}
        </RematchButtons>
      ) : (
        <div className="row">
          {next && (
            <Button variant="primary" onClick={goOn}>
              Next game
            </Button>
          )}
          {links}
        </div>
      )}
      {mayRestart && !isHost && !lobby.strangers && !lobby.host_deleted && !hasGone && (
        <p className="muted small">If the host starts a new game, this page will follow.</p>
      )}
      {lobby && isClosedByHost(lobby) && <p className="muted small">The host has closed this lobby.</p>}
    </Card>
  );
}

/** The other players who have gone from the lobby since the game, so that nobody waits for them. */
function Leavers({ game, lobby, viewer }: { game: Game; lobby: Lobby; viewer: string | undefined }) {
  return game.players.map(({ id, name }, seat) => {
    const leaving = leavingOf(lobby.departures, id);
    const isToldAlready = game.forfeits.some((forfeit) => forfeit.seat === seat && forfeit.leaving);
    const isSecondSeat = game.players.findIndex((player) => player.id === id) < seat;
    if (!leaving || id === viewer || isToldAlready || isSecondSeat) return null;
    return (
      <p key={id} className="muted small">
        <bdi>{name}</bdi> {LEAVINGS[leaving].they}, and so is no longer in this lobby.
      </p>
    );
  });
}
