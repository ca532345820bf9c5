import { Item, Items } from "@ui/admin/Items";
import { LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { Notice } from "@ui/basics/Feedback";
import { Link } from "@ui/basics/Link";
import { PageHeading } from "@ui/basics/PageHeading";
import { capitalised, day, moment } from "@ui/text";
import type { Ban, ManagedPlayer } from "@wire";
import { useParams } from "react-router";
import { useTitle } from "../hooks/usePage";
import { Loaded } from "../shell/Loaded";
import { useMe } from "../store/store";
import { ActionButtons } from "./Actions";
import type { Action } from "./action";
import { LoadedList } from "./LoadedList";
import { Log } from "./LogPage";
import { PlayerItem } from "./PlayerItem";
import { managePath } from "./paths";
import { ban, isAccount, pardon, rename, resetPassword, voidGames } from "./playerActions";
import { adminReads } from "./reads";
import { ROLE_NAMES, roleActions } from "./roles";

export function PlayerPage() {
  const { player: id = "" } = useParams();
  const read = adminReads.useManagedPlayerQuery(id);
  useTitle(`${read.data?.name ?? "Player"} · Admin`);
  // A player who is deleted while the page is open must not stay on it.
  const data = read.error?.code === "not_found" ? undefined : read.data;
  return (
    <Loaded page what="player" read={{ ...read, data }}>
      {(player) => <Player player={player} />}
    </Loaded>
  );
}

function kindOf(player: ManagedPlayer): string {
  if (isAccount(player)) return "Account";
  return player.kind === "bot" ? "Bot" : "Guest";
}

function Player({ player }: { player: ManagedPlayer }) {
  const { id, name, email, owner, created_at } = player;
  return (
    <>
      <PageHeading
        eyebrow={`${kindOf(player)} since ${day(created_at)}`}
        title={name}
        actions={<LinkButton href={`/players/${id}`}>Public profile</LinkButton>}
      >
        {owner ? (
          <>
            Kept by <Link href={managePath(owner.id)}>{owner.name}</Link>
          </>
        ) : (
          email
        )}
      </PageHeading>
      {player.ban && <BanNotice ban={player.ban} />}
      <Controls player={player} />
      {isAccount(player) && <Bots owner={id} />}
      <Card title="Log">
        <Log subject={id} empty={<p className="muted">No administrator has done anything to this player.</p>} />
      </Card>
    </>
  );
}

function BanNotice({ ban: { at, reason, through_owner } }: { ban: Ban }) {
  return (
    <Notice tone="warn">
      <strong>
        Banned {through_owner && "with its owner "}on {moment(at)}.
      </strong>{" "}
      {reason ? (
        <>
          The reason: “<bdi>{reason}</bdi>”
        </>
      ) : (
        "No reason was given."
      )}
    </Notice>
  );
}

function accessOf({ ban, role }: ManagedPlayer): string {
  if (ban?.through_owner) return "Its ban ends when its owner is pardoned.";
  if (ban) return "Banned from the site.";
  return role === "admin" ? "An administrator cannot be banned." : "Free to play.";
}

function waysInOf({ has_password, has_sign_on }: ManagedPlayer): string {
  if (!has_sign_on) return "By password.";
  return has_password ? "By password or single sign-on." : "By single sign-on, with no password.";
}

function Controls({ player }: { player: ManagedPlayer }) {
  const viewer = useMe()?.id;
  const role = player.role ? `${capitalised(ROLE_NAMES[player.role])}.` : "None.";
  const roleFact = player.id === viewer ? `${role} Nobody can change their own role.` : role;
  const row = (title: string, fact: string, actions: (Action | null)[]) => (
    <Item
      title={<strong>{title}</strong>}
      facts={[fact]}
      actions={actions.some(Boolean) && <ActionButtons actions={actions} />}
    />
  );
  return (
    <Card>
      <Items label="What you can do">
        {row("Name", player.name, [rename(player)])}
        {row("Access", accessOf(player), [ban(player), pardon(player)])}
        {isAccount(player) && row("Role", roleFact, roleActions(player, viewer))}
        {isAccount(player) && row("Signing in", waysInOf(player), [resetPassword(player)])}
        {!player.guest && row("Rated games", "A cheat's games can be taken out of the ratings.", [voidGames(player)])}
      </Items>
    </Card>
  );
}

function Bots({ owner }: { owner: string }) {
  const read = adminReads.useManagedBotsQuery(owner);
  return (
    <Card title="Bots">
      <LoadedList what="bots" read={read} empty={<p className="muted">This account has no bots.</p>}>
        {(bot) => <PlayerItem key={bot.id} player={bot} />}
      </LoadedList>
    </Card>
  );
}
