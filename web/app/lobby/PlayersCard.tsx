import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { EmptyState } from "@ui/basics/Feedback";
import { Select } from "@ui/basics/Field";
import { PlayerName } from "@ui/game/PlayerName";
import { LEVELS } from "@ui/lobby/choices";
import { MemberList } from "@ui/lobby/MemberList";
import type { Level, Lobby, Member } from "@wire";
import { type ComponentProps, type ReactNode, useState } from "react";
import { useAction } from "../hooks/useAction";
import { lobbies } from "../net/commands";
import { reads } from "../store/reads";
import { hasAccount } from "../store/session";
import { useMe } from "../store/store";
import { LeaveButton, RemoveButtons } from "./MemberActions";
import { vanishings } from "./news";
import { mayEndPlay, mayRemove } from "./steering";

interface PlayersCardProps {
  lobby: Lobby;
  lineup?: ComponentProps<typeof MemberList>["lineup"];
  children?: ReactNode;
}

/** Who is in a lobby, with the host's means to remove them. */
export function PlayersCard({ lobby, lineup, children }: PlayersCardProps) {
  const me = useMe();
  const { run } = useAction();
  const hosting = me?.id === lobby.host.id && !lobby.finished;

  // A host with a stake may still remove their own bots.
  const bots = reads.useBotsQuery(undefined, { skip: !hosting || !hasAccount(me) || mayEndPlay(lobby) });
  const ownBots = bots.data?.map((bot) => bot.id) ?? [];

  const actions = (member: Member) => {
    if (lobby.finished) return null;
    if (member.id === me?.id) return <LeaveButton lobby={lobby} member={member} />;
    return hosting && mayRemove(lobby, member.id, ownBots) && <RemoveButtons lobby={lobby} member={member} />;
  };

  return (
    <Card title="Players" aside={<span className="muted">{lobby.players.length || ""}</span>}>
      {lobby.players.length === 0 ? (
        <EmptyState title="Nobody has sat down yet">People and bots appear here as they join.</EmptyState>
      ) : (
        <MemberList members={lobby.players} viewer={me?.id} host={lobby.host.id} lineup={lineup} actions={actions} />
      )}
      {vanishings(lobby).map(({ player, text }) => (
        <p key={player} className="muted small">
          {text}
        </p>
      ))}
      {hosting &&
        lobby.banned.map((player) => (
          <div key={player.id} className="row spread muted">
            <span>
              <PlayerName player={player} /> is banned
            </span>
            <Button
              small
              aria-label={`Lift the ban on ${player.name}`}
              onClick={() => run(() => lobbies.liftBan(lobby.id, player.id))}
            >
              Lift the ban
            </Button>
          </div>
        ))}
      {children}
    </Card>
  );
}

/** A level to choose, and a button that seats the house at it. */
export function HousePicker({ action, onPick }: { action: string; onPick: (level: Level) => Promise<unknown> }) {
  const [level, setLevel] = useState<Level>("medium");
  const { run, busy } = useAction();
  return (
    <div className="inline-form">
      <Select label="House level" value={level} choices={LEVELS} onChange={setLevel} />
      <Button busy={busy} onClick={() => run(() => onPick(level))}>
        {action}
      </Button>
    </div>
  );
}
