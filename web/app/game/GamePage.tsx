import { Button, LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { Notice, Spinner } from "@ui/basics/Feedback";
import { familyOf, titleOf } from "@ui/boards/families";
import { marksFrom } from "@ui/boards/Mark";
import { GameLayout } from "@ui/game/GameLayout";
import { MoveList } from "@ui/game/MoveList";
import { RemarkNotice } from "@ui/game/RemarkNotice";
import { Rules } from "@ui/game/Rules";
import { gameName, statusLine } from "@ui/game/wording";
import { range } from "@ui/text";
import type { Game } from "@wire";
import { useEffect, useState } from "react";
import { useParams } from "react-router";
import { useAction } from "../hooks/useAction";
import { useGame, useLobby } from "../hooks/useLive";
import { useAnnouncement, useTitle } from "../hooks/usePage";
import { contestPath } from "../lobby/contest";
import { LobbyNews } from "../lobby/LobbyNews";
import { useVisit } from "../lobby/useUsher";
import { games } from "../net/commands";
import { Loaded } from "../shell/Loaded";
import { gameArrived, type LiveGame, premiered } from "../store/live";
import { useAppDispatch, useAppSelector, useMe } from "../store/store";
import { Aftermath } from "./Aftermath";
import { Assistance } from "./Assistance";
import { AwaitedAnswer } from "./AwaitedAnswer";
import { ForfeitNotes } from "./ForfeitNotes";
import { LobbyCard } from "./LobbyCard";
import { Seats } from "./Seats";
import { usePlayback } from "./usePlayback";

/** How far the picture may lag behind the game: hardly at all for a player whose clock runs. */
const LAG_MS = { clocked: 250, playing: 3000, watching: 4000 };

export default function GamePage() {
  const { game: id = "" } = useParams();
  return (
    <Loaded page what="game" read={useGame(id)}>
      {(game) => <Table key={game.id} game={game} />}
    </Loaded>
  );
}

function eyebrowOf({ ruleset, rated, remark, match: { number, games } }: Game): string {
  const place = number > games ? gameName(number, games) : games > 1 && `game ${number} of ${games}`;
  const worth = remark === "practice" ? "practice" : rated && !remark && "rated";
  return [titleOf(ruleset), worth, place].filter(Boolean).join(" · ");
}

function Table({ game }: { game: LiveGame }) {
  const dispatch = useAppDispatch();
  const me = useMe();
  const lobby = useLobby(game.lobby).data;
  const match = lobby?.contest?.matches.find(({ id }) => id === game.match.id);
  useVisit(game.id);
  useVisit(!!match && !!lobby?.contest && contestPath(lobby.id, lobby.contest.number));

  const mine = range(game.players.length).filter((seat) => game.players[seat]?.id === me?.id);
  const premiere = useAppSelector((state) => state.live.premiere === game.id);
  const [sawItPlayed] = useState(premiere || !game.result);
  const following = sawItPlayed || match?.state === "playing";
  useEffect(() => {
    if (premiere) dispatch(premiered(null));
  }, [premiere, dispatch]);
  const lag = mine.length === 0 ? LAG_MS.watching : game.clock ? LAG_MS.clocked : LAG_MS.playing;
  const playback = usePlayback(game, premiere && mine.length === 0, lag);
  const { frame, reached, browsing } = playback;

  const moving = useAction();
  const [hint, setHint] = useState<{ ply: number; move: string | null } | null>(null);
  const ply = frame?.ply ?? 0;
  const current = ply === game.moves.length;
  const over = reached === game.moves.length && !!game.result;
  const stillIn = mine.filter((seat) => !game.forfeits.some((forfeit) => forfeit.seat === seat));
  const mayMove = current && game.turn !== null && stillIn.includes(game.turn) && !game.result && !moving.busy;
  const move = (text: string) => {
    playback.hurry();
    moving.run(async () => dispatch(gameArrived(await games.move(game.id, { ply, move: text }))));
  };

  const { Board, describe, marked } = familyOf(game.ruleset);
  const marks = marksFrom(game.first_mark);
  const names = game.players.map((player, seat) =>
    mine.length < 2 ? player.name : marked ? `${marks[seat]}` : `Player ${seat + 1}`,
  );
  const moves = game.moves.slice(0, ply);
  // A forfeit belongs to the latest position, and must not colour an earlier one.
  const forfeits = current ? game.forfeits : [];
  const told = frame && statusLine({ ...frame, ruleset: game.ruleset, names, mine, forfeits, remark: game.remark });
  const status = browsing ? `Looking back at move ${ply} of ${reached}` : (told ?? "Setting the table…");
  const suggestion = hint?.ply === ply ? hint.move : null;
  const lastMove = moves.at(-1);
  useTitle(mayMove ? "Your move" : titleOf(game.ruleset));
  useAnnouncement(
    suggestion ? `Hint: ${describe(suggestion)}.` : `${lastMove ? `Last move: ${describe(lastMove)}. ` : ""}${status}.`,
  );

  const liveGame = following && match?.game !== game.id && match?.game !== game.match.next && match?.game;
  return (
    <GameLayout
      eyebrow={eyebrowOf(game)}
      status={status}
      board={
        frame ? (
          <Board
            state={frame.state}
            turn={frame.turn}
            moves={moves}
            marks={marks}
            names={names}
            legal={mayMove ? game.legal : []}
            suggestion={suggestion}
            onMove={move}
          />
        ) : (
          <Spinner>Loading the board…</Spinner>
        )
      }
    >
      {lobby && <LobbyNews lobby={lobby} />}
      <AwaitedAnswer game={game} names={names} mine={mine} />
      {over && <Aftermath game={game} names={names} lobby={lobby} following={following && !browsing} />}
      {(over || !game.result) && <ForfeitNotes game={game} />}
      {(over || !game.result) && <RemarkNotice remark={game.remark} />}
      <Seats game={game} names={names} lobby={lobby} mine={mine} turn={frame?.turn ?? null} over={over} />
      {suggestion && <Notice>Hint: {describe(suggestion)}.</Notice>}
      {liveGame && (
        <Notice
          action={
            <LinkButton small href={`/game/${liveGame}`}>
              Skip to the latest
            </LinkButton>
          }
        >
          The players are some games ahead.
        </Notice>
      )}
      <Card
        title="Moves"
        aside={
          (browsing || (mine.length === 0 && game.moves.length - reached > 3)) && (
            <Button small className="unspaced" onClick={playback.catchUp}>
              {browsing ? "Back to the game" : "Catch up"}
            </Button>
          )
        }
      >
        <MoveList moves={game.moves.slice(0, reached)} ply={ply} automatic={game.automatic} onSeek={playback.seek} />
        <div className="row spread">
          <div className="row">
            <Button
              icon="previous"
              aria-label="Previous move"
              disabled={ply === 0}
              onClick={() => playback.seek(ply - 1)}
            />
            <Button icon="next" aria-label="Next move" disabled={!browsing} onClick={() => playback.seek(ply + 1)} />
          </div>
          {stillIn.length > 0 && !game.result && (
            <Assistance game={game} mine={mine} mayMove={mayMove} onHint={(best) => setHint({ ply, move: best })} />
          )}
        </div>
      </Card>
      {lobby && <LobbyCard lobby={lobby} />}
      <Rules ruleset={game.ruleset} />
    </GameLayout>
  );
}
