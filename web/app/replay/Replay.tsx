import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { Notice, Progress } from "@ui/basics/Feedback";
import { Select } from "@ui/basics/Field";
import { familyOf, titleOf } from "@ui/boards/families";
import { marksFrom } from "@ui/boards/Mark";
import { linesOf, usesSeatColors } from "@ui/boards/script/picture";
import { AnalysisPanel } from "@ui/game/AnalysisPanel";
import { FailureNotice } from "@ui/game/FailureNotice";
import { GameLayout } from "@ui/game/GameLayout";
import { MoveList } from "@ui/game/MoveList";
import type { Named } from "@ui/game/PlayerName";
import { RemarkNotice } from "@ui/game/RemarkNotice";
import { remarkOf } from "@ui/game/remarks";
import { SeatList } from "@ui/game/SeatList";
import { Stepper } from "@ui/game/Stepper";
import { scriptSeat } from "@ui/game/scriptSeat";
import { useMoveWording } from "@ui/game/useMoveWording";
import { statusLine } from "@ui/game/wording";
import { useKeys } from "@ui/useKeys";
import type { Forfeit, Frame, Game, GameRecord, Mark, ScriptInfo } from "@wire";
import { type ReactNode, useState } from "react";
import { HowToPlay } from "../game/HowToPlay";
import { useAction } from "../hooks/useAction";
import { useAnnouncement } from "../hooks/usePage";
import { useOffered, useScript } from "../hooks/useRulesets";
import { games } from "../net/commands";
import { sameRules } from "../net/scripts";
import { Loaded } from "../shell/Loaded";
import { reads } from "../store/reads";
import { barToAnalysis } from "./barToAnalysis";
import { PlayOn } from "./PlayOn";
import { useAnalysis } from "./useAnalysis";
import { useCursor } from "./useCursor";

interface ReplayProps {
  record: Pick<
    GameRecord,
    "ruleset" | "script" | "moves" | "result" | "automatic" | "struck" | "remark" | "opening_plies" | "comments"
  > & {
    players: readonly Named[];
    forfeits?: readonly Forfeit[];
  } & Pick<Game, "ending" | "ended_by" | "failure">;
  /** For a game that the server holds. */
  id?: string;
  firstMark?: Mark;
  /** The viewer's, if they played. A hidden game opens as they saw it. */
  ownSeat?: number;
  /** Links that belong beside "Play on from here". */
  actions: ReactNode;
  /** What follows the cursor, under the list of moves. */
  besideMoves?: (ply: number) => ReactNode;
  children?: ReactNode;
}

export function Replay(props: ReplayProps) {
  const { record, ownSeat = null } = props;
  const { data: script, isLoading } = useScript(record);
  const [eyes, setEyes] = useState(ownSeat);
  const seat = script?.hidden ? eyes : undefined;
  const wanted = { ...sameRules(record), seats: record.players.length, moves: record.moves, seat };
  const read = reads.useFramesQuery(wanted, { skip: isLoading });
  // The last seat's pictures stay while the next are on their way, but not in place of a failure.
  return (
    <Loaded page what="replay" read={read.error ? { ...read, data: undefined } : read}>
      {({ frames }) => <Player {...props} frames={frames} script={script} seat={seat} onSeat={setEyes} />}
    </Loaded>
  );
}

interface PlayerProps extends ReplayProps {
  frames: Frame[];
  script: ScriptInfo | undefined;
  /** Whose eyes a hidden game is drawn for: null for a watcher's. */
  seat: number | null | undefined;
  onSeat: (seat: number | null) => void;
}

function Player(props: PlayerProps) {
  const { record, id, firstMark = "x", actions, besideMoves, children, frames, script, seat, onSeat } = props;
  const { ruleset, players } = record;
  const [seats, last] = [players.length, record.moves.length];
  const cursor = useCursor(last);
  const { run, busy } = useAction();
  const { word } = useMoveWording(ruleset);
  // Moves tried in place of the game's, each with any dice that it threw and the position that it led to.
  const [trial, setTrial] = useState<{ entries: string[]; frame: Frame }[]>([]);
  const [analysing, setAnalysing] = useState(false);
  const rules = sameRules(record);
  const offered = useOffered().scriptOf(ruleset);
  const whole = { ...rules, seats, moves: record.moves, opening_plies: record.opening_plies };
  const analysis = useAnalysis(analysing ? (id ?? whole) : null);

  const seek = (ply: number) => {
    setTrial([]);
    cursor.seek(ply);
  };
  const setPlaying = (playing: boolean) => {
    setTrial([]);
    cursor.setPlaying(playing);
  };
  const lookAs = (eyes: number | null) => {
    setTrial([]);
    onSeat(eyes);
  };
  useKeys({ arrowleft: () => seek(cursor.ply - 1), arrowright: () => seek(cursor.ply + 1) });

  const trying = trial.length > 0;
  const frame = trial.at(-1)?.frame ?? frames[cursor.ply];
  const tried = trial.flatMap(({ entries }) => entries);
  const moves = [...record.moves.slice(0, cursor.ply), ...tried];
  const attempt = (move: string) =>
    run(async () => {
      const nextTurn = frames.find((it) => it.ply > cursor.ply && it.turn !== null)?.ply ?? last;
      if (!trying && move === record.moves[cursor.ply]) return seek(nextTurn);
      cursor.setPlaying(false);
      const line = await games.frames({
        ...rules,
        seats,
        seat,
        moves: [...moves, move],
        from: moves.length + 1,
        roll: true,
      });
      const reached = line.frames.at(-1);
      cursor.seek(cursor.ply);
      if (reached) setTrial([...trial, { entries: line.moves.slice(moves.length), frame: reached }]);
    });

  const { Board, describe, marked } = familyOf(ruleset);
  const marks = marksFrom(firstMark);
  const sameName = new Set(players.map(({ name }) => name)).size < seats;
  const names = players.map(({ name }, seat) => (sameName ? `${name} (${marked ? marks[seat] : seat + 1})` : name));
  // A forfeit is part of the record and not of any position.
  const result = !trying && cursor.ply === last ? (record.result ?? frame?.result ?? null) : (frame?.result ?? null);
  const remark = remarkOf(record);
  const forfeits = result && !trying ? record.forfeits : undefined;
  const ending = result && !trying ? { ending: record.ending, ended_by: record.ended_by, failure: record.failure } : {};
  // Nobody can leave a line that is being tried, so only a script's failure abandons one.
  const cause = trying && result?.reason === "abandoned" ? "broken" : remark;
  const status = frame ? statusLine({ ...frame, ...ending, result, ruleset, names, forfeits, remark: cause }) : "";
  const lastMove = moves.at(-1);
  const news = [lastMove && `Move ${moves.length}: ${describe(lastMove)}.`, ...linesOf(frame?.picture), `${status}.`];
  useAnnouncement(news.filter(Boolean).join(" "));
  if (!frame) return null;

  const decisions = analysis.data?.decisions ?? [];
  const decision = trying ? undefined : decisions.find(({ ply, grade }) => ply === cursor.ply && grade !== "best");
  const mover = [frame, ...frames.slice(cursor.ply)].find((it) => it.turn !== null)?.turn ?? 0;
  const housePlayed = seats > 2 ? forfeits?.map(({ seat }) => seat) : undefined;
  const turn = result ? null : frame.turn;
  const colored = usesSeatColors(frame.picture);
  const noAnalysis = barToAnalysis(script, seats);
  // A new game is played by the version on offer, and no hidden one can begin at a known position.
  const mayPlayOn = !record.script || (!!script && !script.hidden && offered?.sha256 === script.sha256);
  const seatViews = players.map((player, seat) => ({ player, mark: marked ? marks[seat] : undefined, notes: [] }));
  const viewers = [{ value: null, label: "A watcher" }, ...names.map((label, value) => ({ value, label }))];
  return (
    <GameLayout
      eyebrow={`${titleOf(record)} · ${trying ? "trying other moves" : `replay, move ${cursor.ply} of ${last}`}`}
      status={status}
      board={
        <Board
          state={frame.state}
          picture={frame.picture}
          turn={frame.turn}
          moves={moves}
          marks={marks}
          names={names}
          players={players}
          housePlayed={housePlayed}
          over={!!result}
          legal={busy ? [] : frame.legal}
          suggestion={decision?.best}
          onMove={attempt}
        />
      }
    >
      <RemarkNotice remark={remark} />
      <FailureNotice failure={record.failure} />
      {children}
      <Card>
        {seat !== undefined && <Select label="Seen by" value={seat} choices={viewers} onChange={lookAs} />}
        <Stepper ply={cursor.ply} last={last} playing={cursor.playing} onSeek={seek} onPlaying={setPlaying} />
        <MoveList
          ruleset={ruleset}
          moves={record.moves}
          ply={cursor.ply}
          automatic={record.automatic}
          comments={record.comments}
          movers={colored ? frames.map((it) => it.turn) : null}
          names={names}
          grades={new Map(decisions.map(({ ply, grade }) => [ply, grade]))}
          onSeek={seek}
        />
        {trying ? (
          <Notice
            action={
              <>
                <Button small onClick={() => setTrial(trial.slice(0, -1))}>
                  Undo
                </Button>
                <Button small onClick={() => setTrial([])}>
                  Back to the game
                </Button>
              </>
            }
          >
            Trying: {tried.map(word).join(", then ")}.
          </Notice>
        ) : (
          <p className="muted small">Make a move on the board to try another line.</p>
        )}
      </Card>
      {besideMoves?.(cursor.ply)}
      {noAnalysis ? (
        <p className="muted small">{noAnalysis}</p>
      ) : (
        <Card
          title="Analysis"
          aside={
            !analysing && (
              <Button variant="primary" onClick={() => setAnalysing(true)}>
                Analyse this game
              </Button>
            )
          }
        >
          {analysing && (
            <Loaded what="analysis" read={analysis.error ? { ...analysis, data: undefined } : analysis}>
              {(ready) => (
                <>
                  {!ready.complete && (
                    <Progress
                      label={`Analysing position ${ready.outlooks.length} of ${ready.positions}…`}
                      done={ready.outlooks.length}
                      total={ready.positions}
                    />
                  )}
                  <AnalysisPanel
                    analysis={ready}
                    positions={ready.positions}
                    names={names}
                    ply={cursor.ply}
                    hasChance={script?.chance}
                    colored={colored}
                    describe={word}
                    onSeek={seek}
                  />
                </>
              )}
            </Loaded>
          )}
        </Card>
      )}
      <div className="row">
        {mayPlayOn && (
          <PlayOn
            lobby={{ ruleset, opening: moves, mark: script ? null : marks[mover] === "X" ? "x" : "o" }}
            seat={mover}
            seats={seats}
            name={names[mover] ?? ""}
            disabled={!!frame.result}
          />
        )}
        {actions}
      </div>
      <SeatList
        seats={record.script ? seatViews.map((view, place) => scriptSeat(view, place, frame)) : seatViews}
        turn={turn}
        winner={seats > 1 ? result?.winner : null}
      />
      {record.script && <HowToPlay of={record} />}
    </GameLayout>
  );
}
