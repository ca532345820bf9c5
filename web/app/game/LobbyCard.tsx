import { LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { CopyButton } from "@ui/basics/CopyButton";
import type { Lobby } from "@wire";

/** The way back to a game's lobby, and the way to bring others to it. */
export function LobbyCard({ lobby }: { lobby: Lobby }) {
  const invitation = lobby.locked || lobby.finished ? null : lobby.invitation;
  return (
    <Card>
      <div className="row spread">
        {invitation ? (
          <div>
            <p className="muted small">Invite with</p>
            <h2>{lobby.code}</h2>
          </div>
        ) : (
          <p className="muted small">Anyone with the link can watch.</p>
        )}
        <div className="row">
          <CopyButton text={invitation?.url ?? lobby.watch_url}>Copy link</CopyButton>
          <LinkButton href={`/lobby/${lobby.id}`}>Lobby</LinkButton>
        </div>
      </div>
    </Card>
  );
}
