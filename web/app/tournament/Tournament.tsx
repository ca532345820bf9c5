import { Card } from "@ui/basics/Card";
import { Progress } from "@ui/basics/Feedback";
import { count, range } from "@ui/text";
import { Bracket } from "@ui/tournament/Bracket";
import { CrossTable } from "@ui/tournament/CrossTable";
import type { Scripted } from "@ui/tournament/decisions";
import { Standings } from "@ui/tournament/Standings";
import type { Contest, Lobby, Match } from "@wire";
import { useState } from "react";
import { useNavigate } from "react-router";
import { LiveBoard } from "../game/LiveBoard";
import { isLive } from "../lobby/contest";
import { MatchDialog } from "./MatchDialog";

const MOST_BOARDS = 9;
/** Past this, a cross-table has too many cells to read or to keep up to date. */
const MOST_CROSSED = 64;

interface TournamentProps {
  lobby: Lobby;
  contest: Contest & Scripted;
  /** The viewer is the host, and this is the lobby's latest contest. */
  hosting: boolean;
}

/** A tournament's standings, boards in play and matches. */
export function Tournament({ lobby, contest, hosting }: TournamentProps) {
  const navigate = useNavigate();
  const [openId, setOpenId] = useState<string | null>(null);
  const { finished_matches: done, expected_matches, matches } = contest;
  const { format, games } = contest.settings;
  const total = contest.state === "finished" ? done : Math.max(done, expected_matches);
  const boards = matches.flatMap((match) => (match.state === "playing" && match.game) || []);
  const opened = matches.find(({ id }) => id === openId);
  const crossed = format === "round-robin" && contest.players.length <= MOST_CROSSED;

  /** Its one game says all that there is to say. */
  const isOneGame = (match: Match) => {
    const played = match.wins.reduce((sum, wins) => sum + wins, match.draws);
    return games === 1 && (match.decision ? match.decision === "games" : played === 0);
  };
  const open = (match: Match) =>
    !hosting && isOneGame(match) ? navigate(`/replay/${match.game}`) : setOpenId(match.id);
  const board = (slot: number) => boards[slot] && <LiveBoard key={slot} id={boards[slot]} />;
  return (
    <>
      <Progress label={`${done} of ${count(total, "match", "matches")} played`} done={done} total={total} />
      <div className="tournament-top">
        <Card title="Standings">
          <Standings
            contest={contest}
            away={lobby.players.flatMap((player) => (player.away && isLive(contest) ? player.id : []))}
          />
        </Card>
        {isLive(contest) && (
          <Card
            title="In play"
            aside={
              boards.length > MOST_BOARDS && (
                <span className="muted">
                  {MOST_BOARDS} of {boards.length}
                </span>
              )
            }
          >
            {boards.length === 0 ? (
              <p className="muted">No game is in play just now.</p>
            ) : (
              <div className="mini-boards">{range(MOST_BOARDS).map(board)}</div>
            )}
          </Card>
        )}
      </div>
      <Card title={crossed ? "Cross-table" : format === "double-elimination" ? "Bracket" : "Rounds"}>
        {crossed ? <CrossTable contest={contest} onOpen={open} /> : <Bracket contest={contest} onOpen={open} />}
      </Card>
      {opened && (
        <MatchDialog contest={contest} match={opened} hosted={hosting ? lobby : null} onClose={() => setOpenId(null)} />
      )}
    </>
  );
}
