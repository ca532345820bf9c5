import { Button, LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { Spinner } from "@ui/basics/Feedback";
import { count } from "@ui/text";
import type { Game, Lobby } from "@wire";
import { useEffect, useEffectEvent, useState } from "react";
import { useNavigate } from "react-router";
import { useAction } from "../hooks/useAction";
import { isLive, isTournament, rematch } from "../lobby/contest";
import { useUsher } from "../lobby/useUsher";
import { lobbies } from "../net/commands";
import { premiered } from "../store/live";
import { useAppDispatch, useMe } from "../store/store";

/** Time to take in a result before the next game. */
const INTERVAL_MS = 2500;

function matchScore({ match }: Game, names: readonly string[]): string {
  const draws = match.draws > 0 ? `, with ${count(match.draws, "draw")}` : "";
  const score = `${match.wins.toSorted((a, b) => b - a).join("–")}${draws}`;
  if (match.next) return `The match stands at ${score}.`;
  return match.winner === null ? `The match ends at ${score}.` : `${names[match.winner]} wins the match ${score}.`;
}

interface AftermathProps {
  game: Game;
  names: readonly string[];
  lobby: Lobby | undefined;
  /** The viewer saw this game played, and so is led on to the next. */
  following: boolean;
}

/** What comes after a game. */
export function Aftermath({ game, names, lobby, following }: AftermathProps) {
  const navigate = useNavigate();
  const dispatch = useAppDispatch();
  const { run, busy } = useAction();
  const [asked, setAsked] = useState(false);
  const isHost = useMe()?.id === lobby?.host.id;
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

  const single = lobby && contest && !next && !isTournament(contest) && !lobby.finished;
  const movedOn = isLive(contest) && contest?.matches.at(-1)?.id !== game.match.id;
  return (
    <Card>
      {game.match.games > 1 && <strong>{matchScore(game, names)}</strong>}
      {next && following && <Spinner>The next game is coming up…</Spinner>}
      <div className="row">
        {next && (
          <Button variant="primary" onClick={goOn}>
            Next game
          </Button>
        )}
        {single && isHost && !movedOn && (
          <>
            <Button
              variant="primary"
              busy={busy}
              onClick={async () => setAsked(await run(() => lobbies.start(lobby.id, rematch(lobby, contest))))}
            >
              Start a new game
            </Button>
            <Button busy={busy} onClick={() => run(() => lobbies.steer(lobby.id, "finish").then(() => navigate("/")))}>
              Finish
            </Button>
          </>
        )}
        {isTournament(contest) && <LinkButton href={`/tournament/${game.lobby}`}>Standings</LinkButton>}
        <LinkButton href={`/replay/${game.id}`}>Replay and analysis</LinkButton>
      </div>
      {single && !isHost && !movedOn && (
        <p className="muted small">If the host starts a new game, this page will follow.</p>
      )}
      {lobby?.finished && <p className="muted small">The host has closed this lobby.</p>}
    </Card>
  );
}
