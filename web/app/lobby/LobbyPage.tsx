import { LinkButton } from "@ui/basics/Button";
import { Notice, Spinner } from "@ui/basics/Feedback";
import { PageHeading } from "@ui/basics/PageHeading";
import { titleOf } from "@ui/boards/families";
import { useTaggedName } from "@ui/game/GuestTag";
import { InvitationCard } from "@ui/lobby/InvitationCard";
import { SANCTIONS } from "@ui/lobby/sanctions";
import { count } from "@ui/text";
import type { Lobby } from "@wire";
import { useParams } from "react-router";
import { HowToPlay } from "../game/HowToPlay";
import { useLobby } from "../hooks/useLive";
import { useAnnouncement, useTitle } from "../hooks/usePage";
import { useTerms } from "../hooks/useRulesets";
import { ReportButton } from "../report/ReportButton";
import { targetsIn } from "../report/targets";
import { Loaded } from "../shell/Loaded";
import { useSite } from "../shell/useSite";
import { useMe } from "../store/store";
import { ContestCard } from "./ContestCard";
import { isLive } from "./contest";
import { useHostClaim } from "./HostLink";
import { HostView } from "./HostView";
import { LobbyNews } from "./LobbyNews";
import { isClosedByHost } from "./news";
import { PlayersCard } from "./PlayersCard";
import { Reception } from "./Reception";
import { ResultsCard } from "./ResultsCard";
import { StrangersCard } from "./StrangersCard";
import { useResumedSearch } from "./search";
import { useUsher } from "./useUsher";
import { WaitingRoom } from "./WaitingRoom";

/** `watching` is for a visitor who came by the watch link, and so wants whatever is in play. */
export default function LobbyPage({ watching }: { watching?: boolean }) {
  const read = useLobby(useParams().lobby);
  useUsher(read.data, { toRunning: watching });
  return (
    <Loaded page what="lobby" read={read}>
      {(lobby) => <Room lobby={lobby} />}
    </Loaded>
  );
}

function Room({ lobby }: { lobby: Lobby }) {
  const me = useMe();
  const tagged = useTaggedName();
  const site = useSite();
  const terms = useTerms(lobby);
  const { code, invitation, contest } = lobby;
  const game = titleOf(lobby);
  const hosting = me?.id === lobby.host.id && !lobby.finished;
  useTitle(lobby.title || `${game} lobby`);
  useAnnouncement(`${count(lobby.players.length, "player")} in the lobby.`);
  useHostClaim(lobby.id);
  const isResuming = useResumedSearch(lobby);
  if (isResuming) return <Spinner>Looking for a stranger again…</Spinner>;
  if (hosting && lobby.waiting) return <WaitingRoom lobby={lobby} />;

  const isBanned = lobby.banned.some((player) => player.id === me?.id);
  const latest = contest && <ContestCard lobby={lobby} contest={contest} />;
  const invite = code && invitation && !lobby.finished && !lobby.strangers && !isBanned && (
    <InvitationCard
      code={code}
      invitation={invitation}
      watchUrl={lobby.watch_url}
      locked={lobby.locked}
      hosting={hosting}
      needsToken={site?.no_guests}
    />
  );
  const hostLine = hosting ? "You are the host" : `Hosted by ${tagged(lobby.host)}`;
  const eyebrow = [lobby.title && game, !lobby.host_deleted && hostLine].filter(Boolean).join(" · ");
  return (
    <>
      <PageHeading eyebrow={eyebrow} title={lobby.title || game} />
      <LobbyNews lobby={lobby} />
      {hosting && lobby.sanction === "unlisted" && <Notice tone="warn">{SANCTIONS.unlisted}</Notice>}
      {isClosedByHost(lobby) && (
        <Notice
          action={
            <LinkButton small href="/">
              Play another game
            </LinkButton>
          }
        >
          {me?.id === lobby.host.id ? "You have" : "The host has"} closed this lobby.
        </Notice>
      )}
      {hosting && !lobby.strangers ? (
        <Loaded what="settings" read={terms}>
          {(info) => (
            <HostView lobby={lobby} info={info}>
              {isLive(contest) && latest}
              {invite}
              {!isLive(contest) && latest}
            </HostView>
          )}
        </Loaded>
      ) : (
        <div className="columns">
          <div className="stack">
            {hosting ? <StrangersCard lobby={lobby} /> : <Reception lobby={lobby} />}
            {latest}
            <PlayersCard lobby={lobby} />
            {contest && <ResultsCard lobby={lobby.id} latest={contest} />}
          </div>
          <div className="stack">
            {invite}
            <HowToPlay of={lobby} open />
          </div>
        </div>
      )}
      <ReportButton targets={targetsIn(lobby, me?.id)} />
    </>
  );
}
