import { Button, LinkButton } from "@ui/basics/Button";
import { Card, Disclosure } from "@ui/basics/Card";
import { Notice, Progress } from "@ui/basics/Feedback";
import { PageHeading } from "@ui/basics/PageHeading";
import { titleOf } from "@ui/boards/families";
import { FORMAT_NAMES } from "@ui/lobby/choices";
import { count, range } from "@ui/text";
import { Bracket } from "@ui/tournament/Bracket";
import { CrossTable } from "@ui/tournament/CrossTable";
import { Standings } from "@ui/tournament/Standings";
import type { Contest, Format, Lobby, Match } from "@wire";
import { useState } from "react";
import { Navigate, useNavigate, useParams } from "react-router";
import { LiveBoard } from "../game/LiveBoard";
import { useLobby } from "../hooks/useLive";
import { useAnnouncement, useTitle } from "../hooks/usePage";
import { contestKey, gameOf, isLive } from "../lobby/contest";
import { PlayersCard } from "../lobby/PlayersCard";
import { useUsher, useVisit } from "../lobby/useUsher";
import { API } from "../net/http";
import { Loaded } from "../shell/Loaded";
import { useMe } from "../store/store";
import { HostControls } from "./HostControls";
import { headline } from "./headline";
import { MatchDialog } from "./MatchDialog";
import "./TournamentPage.css";

const MOST_BOARDS = 9;
/** Past this, a cross-table has too many cells to read or to keep up to date. */
const MOST_CROSSED = 64;
const DOWNLOADS = [
  ["JSON", "stats", "stats.json"],
  ["Standings CSV", "standings.csv", "standings.csv"],
  ["Matches CSV", "matches.csv", "matches.csv"],
  ["Records", "records", "games.jsonl"],
];

export default function TournamentPage() {
  const read = useLobby(useParams().lobby);
  useUsher(read.data, { ownOnly: true });
  return (
    <Loaded page what="tournament" read={read}>
      {(lobby) => {
        const { contest } = lobby;
        const format = contest?.settings.format;
        return format ? (
          <Tournament lobby={lobby} contest={contest} format={format} />
        ) : (
          <Navigate replace to={`/watch/${lobby.id}`} />
        );
      }}
    </Loaded>
  );
}

function Tournament({ lobby, contest, format }: { lobby: Lobby; contest: Contest; format: Format }) {
  const navigate = useNavigate();
  const me = useMe();
  const [openId, setOpenId] = useState<string | null>(null);
  const hosting = me?.id === lobby.host.id && !lobby.finished;
  const title = headline(contest);
  useVisit(contestKey(lobby));
  useTitle(lobby.title || "Tournament");
  useAnnouncement(title);

  const { finished_matches: done, expected_matches, matches } = contest;
  const total = contest.state === "finished" ? done : Math.max(done, expected_matches);
  const boards = matches.flatMap((match) => (match.state === "playing" && match.game) || []);
  const own = gameOf(contest, me?.id);
  const opened = matches.find(({ id }) => id === openId);
  const isOneGame = (match: Match) =>
    match.wins.reduce((sum, wins) => sum + wins, match.draws) <= 1 && contest.settings.games === 1;
  const open = (match: Match) =>
    !hosting && isOneGame(match) ? navigate(`/replay/${match.game}`) : setOpenId(match.id);
  const crossed = format === "round-robin" && contest.players.length <= MOST_CROSSED;
  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

  const actions = (
    <>
      {hosting && <HostControls lobby={lobby} contest={contest} />}
      <LinkButton href={`/lobby/${lobby.id}`}>Lobby</LinkButton>
      {document.fullscreenEnabled && <Button icon="expand" aria-label="Full screen" onClick={fullScreen} />}
    </>
  );
  const board = (slot: number) => boards[slot] && <LiveBoard key={slot} id={boards[slot]} />;
  return (
    <div className="stack projected">
      <PageHeading
        eyebrow={[lobby.title, titleOf(lobby.ruleset), FORMAT_NAMES[format]].filter(Boolean).join(" · ")}
        title={title}
        actions={actions}
      />
      <Progress label={`${done} of ${count(total, "match", "matches")} played`} done={done} total={total} />
      {own && (
        <Notice
          tone="warn"
          action={
            <LinkButton variant="primary" href={`/game/${own}`}>
              Back to your game
            </LinkButton>
          }
        >
          You have a game in play.
        </Notice>
      )}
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
      {hosting && (
        <Disclosure title="Remove or ban a player">
          <PlayersCard lobby={lobby} />
        </Disclosure>
      )}
      <div className="row">
        {DOWNLOADS.map(([label, path, file]) => (
          <LinkButton key={path} icon="download" download={file} href={`${API}/lobbies/${lobby.id}/${path}`}>
            {label}
          </LinkButton>
        ))}
      </div>
      {opened && (
        <MatchDialog
          contest={contest}
          match={opened}
          hosted={hosting ? lobby.id : null}
          onClose={() => setOpenId(null)}
        />
      )}
    </div>
  );
}
