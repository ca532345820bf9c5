import type { Member } from "@wire";
import type { ReactNode } from "react";
import { Badge } from "../basics/Badge";
import { PlayerName } from "../game/PlayerName";
import "./MemberList.css";

interface MemberListProps {
  members: readonly Member[];
  viewer?: string;
  host: string;
  /** Who will play at the next start, for a viewer who may choose. */
  lineup?: { ids: readonly string[]; onToggle: (id: string) => void };
  actions?: (member: Member) => ReactNode;
}

export function MemberList({ members, viewer, host, lineup, actions }: MemberListProps) {
  const row = (member: Member) => {
    const notes = [
      member.id === viewer && "You",
      member.id === host && "Host",
      member.via && `Through ${member.via}`,
      member.reclaimed_at &&
        `Took the seat back by name at ${new Date(member.reclaimed_at).toLocaleTimeString([], { timeStyle: "short" })}`,
    ].filter(Boolean);
    return (
      <li key={member.id}>
        {lineup && (
          <input
            type="checkbox"
            aria-label={`${member.name} plays`}
            checked={lineup.ids.includes(member.id)}
            onChange={() => lineup.onToggle(member.id)}
          />
        )}
        <div>
          <PlayerName player={member} />
          {notes.length > 0 && <p className="muted small">{notes.join(" · ")}</p>}
        </div>
        {!member.house && <Badge tone={member.away ? "warn" : "good"}>{member.away ? "Away" : "Here"}</Badge>}
        {actions && <span className="member-actions">{actions(member)}</span>}
      </li>
    );
  };
  return (
    <ul className="plain-list member-list" aria-label="Players">
      {members.map(row)}
    </ul>
  );
}
