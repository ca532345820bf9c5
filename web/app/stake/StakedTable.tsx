import { Button, LinkButton } from "@ui/basics/Button";
import { Disclosure } from "@ui/basics/Card";
import { Notice } from "@ui/basics/Feedback";
import { familyOf } from "@ui/boards/families";
import { Clock } from "@ui/game/Clock";
import { GameLayout } from "@ui/game/GameLayout";
import { Rules } from "@ui/game/Rules";
import { SeatList } from "@ui/game/SeatList";
import { count, range } from "@ui/text";
import type { ReactNode } from "react";
import { useAnnouncement } from "../hooks/usePage";
import { reads } from "../store/reads";
import { ether, type StakedGame, short, type Terms, termsInWords } from "./games";
import { Invitation } from "./Invitation";
import { payoutInWords } from "./results";
import { StakeButton } from "./StakeButton";
import type { FoundGame } from "./search/GameFollower";
import type { Sender } from "./send/useSender";
import type { Venue } from "./venue";

const moveOf = (cell: number) => `${Math.floor(cell / 3)},${cell % 3}`;

function statusOf(game: StakedGame, terms: Terms, seat: number, isLate: boolean): string {
  const { phase, turn, winner, marks } = game;
  if (phase === "open") return seat === 0 ? "Waiting for an opponent" : `This game is open: join it as ${marks[1]}`;
  if (phase === "cancelled") return "Cancelled, and the stake returned";
  if (turn !== null && isLate) return turn === seat ? "Your time has run out" : `${marks[turn]} has run out of time`;
  if (turn !== null) return turn === seat ? "Your move: make three in a row" : `${marks[turn]} to move`;
  if (winner === null) return `A draw: each player gets ${ether(terms.refund)} back`;
  const how = game.onTime ? "on time" : "with three in a row";
  return `${winner === seat ? "You" : marks[winner]} won ${ether(terms.prize)} ${how}`;
}

interface StakedTableProps {
  venue: Venue;
  view: FoundGame;
  sender: Sender;
  onJoin: () => void;
  notices: ReactNode;
  children: ReactNode;
}

export function StakedTable({ venue, view, sender, onJoin, notices, children }: StakedTableProps) {
  const { terms } = venue;
  const { game, now, readAt, blocksToFinal } = view;
  const { creator, phase, turn, marks } = game;
  const players = [creator, game.opponent];
  const seat = players.indexOf(venue.account);
  const isLate = turn !== null && now > game.deadline;
  const names = players.map((player) => (player ? short(player) : "Nobody yet"));

  // The contract says all that play needs, so a game goes on without the server, which only finds the winning line.
  const moves = game.cells.map(moveOf);
  const cells = range(9).map((cell) => (game.cells.includes(cell) ? game.cells.indexOf(cell) % 2 : null));
  const frames = reads.useFramesQuery({ ruleset: "tictactoe", moves, from: moves.length }, { skip: phase !== "over" });
  const state = frames.currentData?.frames[0]?.state ?? { size: 3, run: 3, cells, line: null };
  const offered = turn === seat && !isLate && !sender.busy ? range(9).filter((cell) => cells[cell] === null) : [];
  const play = (move: string) =>
    sender.send({ functionName: "play", args: [creator, range(9).map(moveOf).indexOf(move)] });

  const { Board, describe } = familyOf("tictactoe");
  let status = statusOf(game, terms, seat, isLate);
  if (turn === seat && !isLate && sender.busy) status = "Sending your move";
  if (blocksToFinal > 0) status = "The game has ended: confirming the result";
  const last = moves.at(-1);
  useAnnouncement(`${last ? `Last move: ${describe(last)}. ` : ""}${status}.`);
  const clock = <Clock ms={terms.moveSeconds * 1000} deadline={readAt + (game.deadline - now) * 1000} />;
  const seats = names.map((name, index) => ({
    player: { name },
    mark: marks[index],
    notes: [index === seat && "You", index === 0 && "Moves first"],
    clock: index === turn ? clock : undefined,
  }));
  return (
    <GameLayout
      eyebrow={`Tic-tac-toe for ${ether(terms.stake)}`}
      status={status}
      board={
        <Board
          state={state}
          turn={turn}
          moves={moves}
          marks={marks}
          names={names}
          legal={offered.map(moveOf)}
          onMove={play}
        />
      }
    >
      <SeatList seats={seats} turn={turn} winner={blocksToFinal > 0 ? null : game.winner} />
      {notices}
      {blocksToFinal > 0 && (
        <Notice>The chain can still undo the ending. It is final after {count(blocksToFinal, "more block")}.</Notice>
      )}
      {view.ending && blocksToFinal === 0 && seat >= 0 && (
        <Notice>{payoutInWords(view.ending, venue.account, terms)}</Notice>
      )}
      {phase === "open" && seat === 0 && <Invitation link={view.link} />}
      <div className="row">
        {phase === "open" && seat < 0 && <StakeButton venue={venue} sender={sender} verb="Join" onConfirm={onJoin} />}
        {phase === "open" && seat === 0 && (
          <Button disabled={sender.busy} onClick={() => sender.send({ functionName: "cancelGame" })}>
            Cancel for a refund
          </Button>
        )}
        {isLate && seat >= 0 && (
          <Button
            variant="primary"
            disabled={sender.busy}
            onClick={() => sender.send({ functionName: "claimWin", args: [creator] })}
          >
            {turn === seat ? "End the game" : `Claim ${ether(terms.prize)}`}
          </Button>
        )}
        <LinkButton href="/stake">All games</LinkButton>
      </div>
      {children}
      <Disclosure title="The stakes">
        <p>{termsInWords(terms)}</p>
        <p>The last move pays the winner. Each move is a transaction, and costs gas. The contract is unaudited.</p>
      </Disclosure>
      <Rules ruleset="tictactoe" />
    </GameLayout>
  );
}
