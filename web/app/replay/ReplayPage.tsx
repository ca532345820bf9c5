import { LinkButton } from "@ui/basics/Button";
import type { Game } from "@wire";
import { Navigate, useParams } from "react-router";
import { ForfeitNotes } from "../game/ForfeitNotes";
import { ResultsLink } from "../game/ResultsLink";
import { useGame, useLobby } from "../hooks/useLive";
import { useTitle } from "../hooks/usePage";
import { isTournament } from "../lobby/contest";
import { useUsher } from "../lobby/useUsher";
import { API } from "../net/http";
import { ReportButton } from "../report/ReportButton";
import { namesOf } from "../report/targets";
import { Loaded } from "../shell/Loaded";
import { useMe } from "../store/store";
import { Replay } from "./Replay";

export default function ReplayPage() {
  const { game: id = "" } = useParams();
  useTitle("Replay");
  return (
    <Loaded page what="game" read={useGame(id)}>
      {(game) => (game.result ? <Finished game={game} /> : <Navigate replace to={`/game/${id}`} />)}
    </Loaded>
  );
}

function Finished({ game }: { game: Game }) {
  const lobby = useLobby(game.lobby).data;
  const me = useMe();
  const seat = game.players.findIndex(({ id }) => id === me?.id);
  // A player who studies one round of a tournament must not miss the next.
  useUsher(lobby, { ownOnly: true, enabled: isTournament(lobby?.contest ?? null) });
  const actions = (
    <>
      <LinkButton icon="download" download="game.jsonl" href={`${API}/games/${game.id}/record`}>
        Download
      </LinkButton>
      {game.match.next && <LinkButton href={`/replay/${game.match.next}`}>Next game</LinkButton>}
      {lobby && <ResultsLink game={game} lobby={lobby} />}
      <LinkButton href={`/lobby/${game.lobby}`}>Lobby</LinkButton>
      <ReportButton targets={namesOf(game.players, me?.id, game.lobby)} />
    </>
  );
  return (
    <Replay
      ownSeat={seat < 0 ? undefined : seat}
      record={game}
      id={game.id}
      firstMark={game.first_mark}
      actions={actions}
    >
      <ForfeitNotes game={game} />
    </Replay>
  );
}
