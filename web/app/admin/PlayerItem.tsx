import { Item } from "@ui/admin/Items";
import { Badge } from "@ui/basics/Badge";
import { PlayerName } from "@ui/game/PlayerName";
import { day } from "@ui/text";
import type { ManagedPlayer } from "@wire";
import { managePath } from "./paths";
import { ROLE_NAMES } from "./roles";

/** A player's name, which leads to their page, with their role and any ban. */
export function ManagedName({ player }: { player: ManagedPlayer }) {
  return (
    <>
      <PlayerName player={player} href={managePath(player.id)} />
      {player.role && <Badge tone="good">{ROLE_NAMES[player.role]}</Badge>}
      {player.ban && <Badge tone="bad">Banned</Badge>}
    </>
  );
}

export function PlayerItem({ player }: { player: ManagedPlayer }) {
  const { email, owner, created_at } = player;
  const facts = [email, owner && `Kept by ${owner.name}`, `Since ${day(created_at)}`];
  return <Item title={<ManagedName player={player} />} facts={facts} />;
}
