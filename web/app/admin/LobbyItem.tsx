import { Item } from "@ui/admin/Items";
import { Badge } from "@ui/basics/Badge";
import { Link } from "@ui/basics/Link";
import { type Ruled, titleOf } from "@ui/boards/families";
import { useTaggedName } from "@ui/game/GuestTag";
import type { Named } from "@ui/game/PlayerName";
import { count } from "@ui/text";
import type { Lobby, LobbySummary } from "@wire";
import type { ReactNode } from "react";
import { ActionButtons } from "./Actions";
import { close, removeTitle, unlist } from "./lobbyActions";

/** What a whole lobby and a line of the public list can both give. */
type Shown = Ruled &
  Pick<Lobby, "id" | "title" | "listed" | "finished" | "sanction"> &
  Pick<LobbySummary, "players" | "playing"> & { host: Named };

function stateOf({ sanction, finished, listed }: Shown): string | null {
  if (sanction === "closed") return "closed by an administrator";
  if (finished) return "closed";
  if (sanction === "unlisted") return "unlisted by an administrator";
  return listed ? null : "not listed";
}

export function LobbyItem({ lobby, children }: { lobby: Shown; children?: ReactNode }) {
  const tagged = useTaggedName();
  const { id, title, host, players, playing, listed, finished } = lobby;
  const game = titleOf(lobby);
  const named = { id, name: title || game };
  const actions = [title ? removeTitle(named) : null, listed ? unlist(named) : null, finished ? null : close(named)];
  return (
    <Item
      title={
        <>
          <Link href={`/lobby/${id}`}>
            <strong>{named.name}</strong>
          </Link>
          {playing && <Badge tone="good">Live</Badge>}
        </>
      }
      facts={[title && game, `Hosted by ${tagged(host)}`, count(players, "player"), stateOf(lobby)]}
      actions={<ActionButtons actions={actions} />}
    >
      {children}
    </Item>
  );
}
