import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { ConfirmButton } from "@ui/basics/ConfirmButton";
import { EmptyState } from "@ui/basics/Feedback";
import { Select } from "@ui/basics/Field";
import { PlayerName } from "@ui/game/PlayerName";
import { LEVELS } from "@ui/lobby/choices";
import { MemberList } from "@ui/lobby/MemberList";
import type { Level, Lobby, Member } from "@wire";
import { type ComponentProps, type ReactNode, useState } from "react";
import { useAction } from "../hooks/useAction";
import { lobbies } from "../net/commands";
import { useMe } from "../store/store";
import { isLive } from "./contest";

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

  const actions = ({ id, name, house }: Member) => {
    const isMe = id === me?.id;
    if (lobby.finished || !(hosting || isMe)) return null;
    const look = { small: true, variant: "quiet" } as const;
    const [verb, label] = isMe ? ["Leave", "Leave the lobby"] : ["Remove", `Remove ${name}`];
    const remove = () => run(() => lobbies.remove(lobby.id, id));
    return (
      <>
        {isLive(lobby.contest) ? (
          <ConfirmButton
            {...look}
            aria-label={label}
            question={`${label}?`}
            consequence="Any game in play is forfeited."
            onConfirm={remove}
          >
            {verb}
          </ConfirmButton>
        ) : (
          <Button {...look} aria-label={label} onClick={remove}>
            {verb}
          </Button>
        )}
        {!isMe && !house && (
          <ConfirmButton
            {...look}
            aria-label={`Ban ${name}`}
            question={`Ban ${name}?`}
            consequence="They forfeit whatever they are in, and neither they nor their name can join again until you lift the ban."
            onConfirm={() => run(() => lobbies.ban(lobby.id, id))}
          >
            Ban
          </ConfirmButton>
        )}
      </>
    );
  };

  return (
    <Card title="Players" aside={<span className="muted">{lobby.players.length || ""}</span>}>
      {lobby.players.length === 0 ? (
        <EmptyState title="Nobody has sat down yet">People and bots appear here as they join.</EmptyState>
      ) : (
        <MemberList members={lobby.players} viewer={me?.id} host={lobby.host.id} lineup={lineup} actions={actions} />
      )}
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
