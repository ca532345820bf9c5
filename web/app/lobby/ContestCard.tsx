import { LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { ConfirmButton } from "@ui/basics/ConfirmButton";
import { Progress } from "@ui/basics/Feedback";
import { count } from "@ui/text";
import type { Contest, Lobby } from "@wire";
import { useAction } from "../hooks/useAction";
import { lobbies } from "../net/commands";
import { API } from "../net/http";
import { useMe } from "../store/store";
import { gameOf, isLive, isTournament } from "./contest";
import { MatchGames } from "./MatchGames";

export function StopButton({ lobby }: { lobby: Lobby }) {
  const { run } = useAction();
  return (
    <ConfirmButton
      question="Stop play now?"
      consequence="Games in play are called off, with no winner. Results so far stand."
      onConfirm={() => run(() => lobbies.steer(lobby.id, "stop"))}
    >
      Stop
    </ConfirmButton>
  );
}

/** The lobby's latest start, in brief. */
export function ContestCard({ lobby, contest }: { lobby: Lobby; contest: Contest }) {
  const me = useMe();
  const live = isLive(contest);
  const own = gameOf(contest, me?.id);
  const match = isTournament(contest) ? undefined : contest.matches.at(-1);
  const score = match?.players.map((index, place) => `${contest.players[index]?.name} ${match.wins[place] ?? 0}`);
  return (
    <Card title={live ? "In play" : isTournament(contest) ? "The last tournament" : "The last match"}>
      {match ? (
        <>
          <strong>{[...(score ?? []), ...(match.draws ? [count(match.draws, "draw")] : [])].join(" · ")}</strong>
          <MatchGames key={match.id} match={match} />
        </>
      ) : (
        <Progress
          label={`${count(contest.finished_matches, "match", "matches")} played`}
          done={contest.finished_matches}
          total={contest.expected_matches}
        />
      )}
      <div className="row">
        {own && (
          <LinkButton variant="primary" href={`/game/${own}`}>
            Back to your game
          </LinkButton>
        )}
        {!own && live && match?.game && (
          <LinkButton variant="primary" href={`/game/${match.game}`}>
            Watch
          </LinkButton>
        )}
        {isTournament(contest) && (
          <LinkButton variant={own ? "plain" : "primary"} href={`/tournament/${lobby.id}`}>
            Standings
          </LinkButton>
        )}
        {live && me?.id === lobby.host.id && <StopButton lobby={lobby} />}
        <LinkButton icon="download" download="games.jsonl" href={`${API}/lobbies/${lobby.id}/records`}>
          Records
        </LinkButton>
      </div>
    </Card>
  );
}
