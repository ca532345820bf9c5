import type { Player } from "@wire";
import { Badge } from "../basics/Badge";
import { Link } from "../basics/Link";
import { GuestTag } from "./GuestTag";
import "./PlayerName.css";

export type Named = Pick<Player, "name"> & Partial<Player>;

export function PlayerName({ player, href }: { player: Named; href?: string }) {
  const name = <bdi className="clip">{player.name}</bdi>;
  return (
    <span className="player-name">
      {href ? (
        <Link className="clip" href={href}>
          {name}
        </Link>
      ) : (
        name
      )}
      {player.kind === "bot" && <Badge>Bot</Badge>}
      <GuestTag player={player} />
    </span>
  );
}
