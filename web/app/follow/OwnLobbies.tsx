import { Card } from "@ui/basics/Card";
import { Link } from "@ui/basics/Link";
import { titleOf } from "@ui/boards/families";
import { useTaggedName } from "@ui/game/GuestTag";
import { type OwnItem, OwnList } from "@ui/home/OwnList";
import { count } from "@ui/text";
import type { ContestState, OwnLobby } from "@wire";
import { useOwnLobbies } from "./useOwnLobbies";

const STATES: Record<ContestState, string> = {
  playing: "in play",
  paused: "paused",
  waiting: "between rounds",
  finished: "played",
  stopped: "stopped",
};

function itemOf(lobby: OwnLobby, host: string): OwnItem {
  const game = titleOf(lobby);
  const facts = [
    lobby.title && game,
    lobby.hosting ? "You host" : `Hosted by ${host}`,
    count(lobby.players, "player"),
    lobby.state ? STATES[lobby.state] : "not started",
  ];
  return {
    href: `/lobby/${lobby.id}`,
    title: lobby.title || (lobby.format ? `${game} tournament` : game),
    detail: facts.filter(Boolean).join(" · "),
    call: lobby.rematch_offered ? "Rematch?" : undefined,
  };
}

/** An offer first, and last those where play is over. */
function urgency({ rematch_offered, state }: OwnLobby): number {
  if (rematch_offered) return 2;
  return state === "finished" || state === "stopped" ? 0 : 1;
}

/** The open lobbies that the visitor hosts or sits in. */
export function OwnLobbies({ most = Infinity }: { most?: number }) {
  const tagged = useTaggedName();
  const own = useOwnLobbies();
  const shown = own.toSorted((one, other) => urgency(other) - urgency(one)).slice(0, most);
  const more = own.length - shown.length;
  const items = shown.map((lobby) => itemOf(lobby, tagged({ name: lobby.host, guest: lobby.host_guest })));
  if (shown.length === 0) return null;
  return (
    <Card title="Your lobbies" aside={more > 0 && <Link href="/my-games">{more} more</Link>}>
      <OwnList label="Your lobbies" items={items} />
    </Card>
  );
}
