import { Button } from "@ui/basics/Button";
import { Prompt } from "@ui/game/Prompt";
import { listed } from "@ui/text";
import type { Contest, Lobby, Player } from "@wire";
import { useAnnouncement } from "../hooks/usePage";
import { useRefusal } from "../hooks/useRefusal";
import { useSingleAction } from "../hooks/useSingleAction";
import { lobbies } from "../net/commands";
import { useMe } from "../store/store";
import { rematchOffers } from "./rematch";

const DECLINED = "The rematch was declined.";

/** A player's way to offer a rematch of the lobby's latest match, and to answer an offer. */
export function RematchOffer({ lobby, contest }: { lobby: Lobby; contest: Contest }) {
  const { run, busy } = useSingleAction();
  const { hasAsked, offerers, awaited } = rematchOffers(contest, useMe()?.id);
  const { isRefused, withdraw } = useRefusal(hasAsked);
  const ask = () => run(() => lobbies.rematch(lobby.id, contest.number));
  const drop = () => {
    withdraw();
    run(() => lobbies.dropRematch(lobby.id));
  };

  const verb = offerers.length === 1 ? "offers" : "offer";
  const offer = !hasAsked && offerers.length > 0 && `${listed(offerers.map(({ name }) => name))} ${verb} a rematch.`;
  useAnnouncement(offer || (isRefused ? DECLINED : ""));

  if (hasAsked) {
    const isAway = ({ id }: Player) => lobby.players.some((member) => member.id === id && member.away);
    const names = awaited.map((player) => `${player.name}${isAway(player) ? " (away)" : ""}`);
    const answer = (
      <Button small busy={busy} onClick={drop}>
        Take it back
      </Button>
    );
    return <Prompt answers={answer}>You have asked for a rematch. Waiting for {listed(names)}.</Prompt>;
  }
  if (offer) {
    const answers = (
      <>
        <Button variant="primary" busy={busy} onClick={ask}>
          Accept the rematch
        </Button>
        <Button busy={busy} onClick={drop}>
          Decline
        </Button>
      </>
    );
    return (
      <Prompt pressing answers={answers}>
        {offer}
      </Prompt>
    );
  }
  return (
    <div className="row">
      <Button variant="primary" busy={busy} onClick={ask}>
        {awaited.length > 0 ? "Offer a rematch" : "Rematch"}
      </Button>
      {isRefused && <p className="muted small">{DECLINED}</p>}
    </div>
  );
}
