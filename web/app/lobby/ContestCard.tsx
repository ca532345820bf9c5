import { LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { Progress } from "@ui/basics/Feedback";
import { count } from "@ui/text";
import type { Contest, Lobby } from "@wire";
import { API } from "../net/http";
import { useMe } from "../store/store";
import { headline } from "../tournament/headline";
import { contestNoun, contestPath, gameOf, isLive, isTournament } from "./contest";
import { MatchSummary } from "./MatchSummary";
import { RematchOffer } from "./RematchOffer";
import { mayAskForRematch } from "./rematch";
import { StopButton } from "./StopButton";
import { barToSteering } from "./steering";

/** The lobby's latest start, in brief. */
export function ContestCard({ lobby, contest }: { lobby: Lobby; contest: Contest }) {
  const me = useMe();
  const live = isLive(contest);
  const own = gameOf(contest, me?.id);
  const match = isTournament(contest) ? undefined : contest.matches.at(-1);
  const steers = live && me?.id === lobby.host.id;
  const bar = barToSteering(lobby);
  return (
    <Card title={live ? "In play" : `The last ${contestNoun(contest)}`}>
      {match ? (
        <MatchSummary contest={{ ...contest, scripted: !!lobby.script }} match={match} />
      ) : (
        <>
          <strong>{headline(contest, lobby.sanction)}</strong>
          <Progress
            label={`${count(contest.finished_matches, "match", "matches")} played`}
            done={contest.finished_matches}
            total={contest.state === "finished" ? contest.finished_matches : contest.expected_matches}
          />
        </>
      )}
      {!live && mayAskForRematch(lobby, contest, me?.id) && (
        <RematchOffer key={contest.number} lobby={lobby} contest={contest} />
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
          <LinkButton variant={own ? "plain" : "primary"} href={contestPath(lobby.id, contest.number)}>
            Standings
          </LinkButton>
        )}
        {steers && !bar && <StopButton lobby={lobby} />}
        <LinkButton
          icon="download"
          download={`games-${contest.number}.jsonl`}
          href={`${API}/lobbies/${lobby.id}/records?contest=${contest.number}`}
        >
          Records
        </LinkButton>
      </div>
      {steers && bar && !lobby.strangers && <p className="muted small">{bar}</p>}
    </Card>
  );
}
