import { Button, LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { Notice, Spinner } from "@ui/basics/Feedback";
import { familyOf, titleOf } from "@ui/boards/families";
import { marksFrom } from "@ui/boards/Mark";
import { linesOf, usesSeatColors } from "@ui/boards/script/picture";
import { ClockStrip } from "@ui/game/ClockStrip";
import { FailureNotice } from "@ui/game/FailureNotice";
import { GameLayout } from "@ui/game/GameLayout";
import { MoveList } from "@ui/game/MoveList";
import { RemarkNotice } from "@ui/game/RemarkNotice";
import { gameName } from "@ui/game/wording";
import { range } from "@ui/text";
import type { Game, ScriptInfo } from "@wire";
import { useEffect, useState } from "react";
import { useParams } from "react-router";
import { useGame, useLobby } from "../hooks/useLive";
import { useAnnouncement, useTitle } from "../hooks/usePage";
import { useScript } from "../hooks/useRulesets";
import { contestPath } from "../lobby/contest";
import { LobbyNews } from "../lobby/LobbyNews";
import { useVisit } from "../lobby/useUsher";
import { barToAnalysis } from "../replay/barToAnalysis";
import { ReportButton } from "../report/ReportButton";
import { namesOf } from "../report/targets";
import { Loaded } from "../shell/Loaded";
import { type LiveGame, premiered } from "../store/live";
import { useAppDispatch, useAppSelector, useMe } from "../store/store";
import { Aftermath } from "./Aftermath";
import { Assistance } from "./Assistance";
import { AwaitedAnswer } from "./AwaitedAnswer";
import { clockOf } from "./clocks";
import { ForfeitNotes } from "./ForfeitNotes";
import { HowToPlay } from "./HowToPlay";
import { LobbyCard } from "./LobbyCard";
import { Prompts } from "./Prompts";
import { Seats } from "./Seats";
import { hasForfeited, playedByHouse, waitsFor } from "./standing";
import { tableStatus } from "./tableStatus";
import { useCompany } from "./useCompany";
import { useLowTimeWarning } from "./useLowTimeWarning";
import { useMoves } from "./useMoves";
import { usePlayback } from "./usePlayback";
import { WaysOut } from "./WaysOut";

/** How far the picture may lag behind the game: hardly at all for a player whose clock runs. */
const LAG_MS = { clocked: 250, playing: 3000, watching: 4000 };

export default function GamePage() {
  const { game: id = "" } = useParams();
  return (
    <Loaded page what="game" read={useGame(id)}>
      {(game) => <ReadyTable key={game.id} game={game} />}
    </Loaded>
  );
}

/** A scripted game waits to learn whether it has secrets, which decides how it can be shown. */
function ReadyTable({ game }: { game: LiveGame }) {
  const read = useScript(game);
  if (!game.script) return <Table game={game} />;
  return (
    <Loaded page what="game" read={read}>
      {(script) => <Table game={game} script={script} />}
    </Loaded>
  );
}

function eyebrowOf(game: Game, watchers: number): string {
  const { rated, remark } = game;
  const { number, games } = game.match;
  const place = number > games ? gameName(number, games) : games > 1 && `game ${number} of ${games}`;
  const worth = remark === "practice" ? "practice" : rated && !remark && "rated";
  return [titleOf(game), worth, place, watchers > 0 && `${watchers} watching`].filter(Boolean).join(" · ");
}

function Table({ game, script }: { game: LiveGame; script?: ScriptInfo }) {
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
  const hidden = !!script?.hidden;
  const playback = usePlayback(game, premiere && mine.length === 0, lag, { hidden, seat: mine[0] });
  const { frame, reached, browsing, isSealed } = playback;

  const moving = useMoves(game);
  const ply = frame?.ply ?? 0;
  const over = reached === game.moves.length && !!game.result;
  const isStillIn = !game.result && mine.some((seat) => !hasForfeited(game, seat));
  const isOwnTurn = waitsFor(game, mine) && !moving.pending;
  const mayMove = isOwnTurn && ply === game.moves.length && !moving.busy;
  const move = (text: string) => {
    playback.hurry();
    moving.send(text);
  };

  const { watchers, absences } = useCompany(game, lobby);
  const settings = match && lobby?.contest?.settings;
  const clocks = game.players.map((_, seat) => clockOf(game, seat, settings));
  useLowTimeWarning(isOwnTurn ? clocks[game.turn ?? 0] : undefined);

  const { Board, describe, marked } = familyOf(game.ruleset);
  const marks = marksFrom(game.first_mark);
  const names = game.players.map((player, seat) =>
    mine.length < 2 ? player.name : marked ? `${marks[seat]}` : `Player ${seat + 1}`,
  );
  const moves = game.moves.slice(0, ply);
  const status = tableStatus({ game, names, mine, frame, reached, browsing, pending: moving.pending });
  // After an undo the same ply may hold another position, so a hint is kept with its moves.
  const [hint, setHint] = useState<{ line: string; move: string | null } | null>(null);
  const line = moves.join(";");
  const suggestion = hint?.line === line ? hint.move : null;
  const lastMove = moves.at(-1);
  useTitle(isOwnTurn ? "Your move" : titleOf(game));
  const news = [lastMove && `Last move: ${describe(lastMove)}.`, ...linesOf(frame?.picture), `${status}.`];
  useAnnouncement(suggestion ? `Hint: ${describe(suggestion)}.` : news.filter(Boolean).join(" "));

  const namedClocks = clocks.flatMap((clock, seat) => (clock ? { seat, name: names[seat] ?? "", clock } : []));
  const wayBack = isOwnTurn ? "Your turn: back to the game" : "Back to the game";
  const liveGame = following && match?.game !== game.id && match?.game !== game.match.next && match?.game;
  return (
    <GameLayout
      eyebrow={eyebrowOf(game, watchers)}
      status={status}
      clocks={namedClocks.length > 0 && <ClockStrip clocks={namedClocks} />}
      prompts={!game.result && <Prompts game={game} mine={mine} absences={absences} isMoveHeldUp={moving.isHeldUp} />}
      board={
        frame ? (
          <Board
            state={frame.state}
            picture={frame.picture}
            turn={frame.turn}
            moves={moves}
            marks={marks}
            names={names}
            players={game.players}
            mine={mine}
            housePlayed={playedByHouse(game, absences)}
            over={!!frame.result}
            legal={mayMove ? game.legal : []}
            pending={moving.pending}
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
      {over && (
        <Aftermath
          game={game}
          names={names}
          lobby={lobby}
          following={following && !browsing}
          hasAnalysis={!barToAnalysis(script, names.length)}
        />
      )}
      {(over || !game.result) && <ForfeitNotes game={game} />}
      {(over || !game.result) && <RemarkNotice remark={game.remark} />}
      {over && <FailureNotice failure={game.failure} />}
      <Seats game={game} names={names} lobby={lobby} mine={mine} clocks={clocks} frame={frame} over={over} />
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
            <Button small variant={isOwnTurn ? "primary" : "plain"} className="unspaced" onClick={playback.catchUp}>
              {browsing ? wayBack : "Catch up"}
            </Button>
          )
        }
      >
        <MoveList
          ruleset={game.ruleset}
          moves={game.moves.slice(0, reached)}
          ply={ply}
          automatic={game.automatic}
          movers={usesSeatColors(game.picture) ? game.movers : null}
          names={names}
          onSeek={isSealed ? undefined : playback.seek}
        />
        <div className="row spread">
          {isSealed ? (
            <p className="muted small">You can look back once the game is over.</p>
          ) : (
            <div className="row">
              <Button
                icon="previous"
                aria-label="Previous move"
                disabled={ply === 0}
                onClick={() => playback.seek(ply - 1)}
              />
              <Button icon="next" aria-label="Next move" disabled={!browsing} onClick={() => playback.seek(ply + 1)} />
            </div>
          )}
          {isStillIn && (
            <div className="row">
              <Assistance
                game={game}
                mine={mine}
                mayMove={mayMove}
                hidden={hidden}
                onHint={(best) => setHint({ line, move: best })}
              />
              <WaysOut game={game} mine={mine} />
            </div>
          )}
        </div>
      </Card>
      {lobby && <LobbyCard lobby={lobby} />}
      <HowToPlay of={game} />
      <ReportButton targets={namesOf(game.players, me?.id, game.lobby)} />
    </GameLayout>
  );
}
