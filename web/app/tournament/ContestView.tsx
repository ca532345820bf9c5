import { Button, LinkButton } from "@ui/basics/Button";
import { Card, Disclosure } from "@ui/basics/Card";
import { Notice } from "@ui/basics/Feedback";
import { PageHeading } from "@ui/basics/PageHeading";
import { titleOf } from "@ui/boards/families";
import { FORMAT_NAMES } from "@ui/lobby/choices";
import { capitalised } from "@ui/text";
import type { Contest, Lobby } from "@wire";
import { useState } from "react";
import { useAnnouncement, useTitle } from "../hooks/usePage";
import { contestNoun, contestPath, gameOf, isLive, isTournament } from "../lobby/contest";
import { LobbyNews } from "../lobby/LobbyNews";
import { MatchSummary } from "../lobby/MatchSummary";
import { PlayersCard } from "../lobby/PlayersCard";
import { RematchButtons } from "../lobby/RematchButtons";
import { barToSteering } from "../lobby/steering";
import { useUsher, useVisit } from "../lobby/useUsher";
import { ReportButton } from "../report/ReportButton";
import { targetsIn } from "../report/targets";
import { useMe } from "../store/store";
import { Downloads } from "./Downloads";
import { HostControls } from "./HostControls";
import { headline } from "./headline";
import { Tournament } from "./Tournament";

function eyebrowOf(lobby: Lobby, { number, settings: { format, rated } }: Contest): string {
  const kind = format ? FORMAT_NAMES[format] : "Match";
  return [lobby.title, titleOf(lobby), kind, rated && "rated", `contest ${number}`].filter(Boolean).join(" · ");
}

const toggleFullScreen = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

/** One contest of a lobby. Only the latest can be steered. */
export function ContestView({ lobby, contest }: { lobby: Lobby; contest: Contest }) {
  const me = useMe();
  const [startedAgain, setStartedAgain] = useState(false);
  const later = lobby.contest && lobby.contest.number > contest.number ? lobby.contest : null;
  const hosting = me?.id === lobby.host.id && !lobby.finished && !later;
  const live = isLive(contest);
  const title = headline(contest, lobby.sanction);
  // A new start leads away only those who play in it, and the host who asked for it here.
  useUsher(lobby, { ownOnly: !startedAgain });
  useVisit(contestPath(lobby.id, contest.number));
  useTitle(lobby.title || capitalised(contestNoun(contest)));
  useAnnouncement(title);

  const told = { ...contest, scripted: !!lobby.script };
  const own = gameOf(lobby.contest, me?.id);
  const bar = hosting && live && barToSteering(lobby);
  const match = isTournament(contest) ? undefined : contest.matches.at(-1);
  const hasNoChampion = isTournament(contest) && contest.state === "finished" && contest.winners.length === 0;
  const links = (
    <>
      <LinkButton href={`/lobby/${lobby.id}`}>Lobby</LinkButton>
      {document.fullscreenEnabled && <Button icon="expand" aria-label="Full screen" onClick={toggleFullScreen} />}
    </>
  );
  const actions =
    hosting && !live ? (
      <RematchButtons lobby={lobby} contest={contest} onStarted={() => setStartedAgain(true)}>
        {links}
      </RematchButtons>
    ) : (
      <>
        {hosting && <HostControls lobby={lobby} contest={contest} />}
        {links}
      </>
    );
  return (
    <div className="stack projected">
      <PageHeading eyebrow={eyebrowOf(lobby, contest)} title={title} actions={actions}>
        {hasNoChampion && "A winner must come first, still be in the tournament, and have won or drawn a game."}
      </PageHeading>
      <LobbyNews lobby={lobby} />
      {later && (
        <Notice
          action={
            <LinkButton small href={contestPath(lobby.id, later.number)}>
              Go to the latest
            </LinkButton>
          }
        >
          These results are kept here for good. The lobby has gone on to contest {later.number}.
        </Notice>
      )}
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
      {bar && <p className="muted small">{bar}</p>}
      {isTournament(contest) && <Tournament lobby={lobby} contest={told} hosting={hosting} />}
      {match && (
        <Card title="Games">
          <MatchSummary contest={told} match={match} />
        </Card>
      )}
      {hosting && isTournament(contest) && (
        <Disclosure title={bar ? "Players" : "Remove or ban a player"}>
          <PlayersCard lobby={lobby} />
        </Disclosure>
      )}
      <Downloads lobby={lobby.id} number={contest.number} />
      <ReportButton targets={targetsIn(lobby, me?.id, contest.players)} />
    </div>
  );
}
