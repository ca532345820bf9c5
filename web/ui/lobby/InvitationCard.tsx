import type { Invitation } from "@wire";
import { BotTokenNote } from "../account/BotTokenNote";
import { Card } from "../basics/Card";
import { CodeBlock } from "../basics/CodeBlock";
import { CopyButton } from "../basics/CopyButton";
import { Notice } from "../basics/Feedback";
import { QrCode } from "../basics/QrCode";
import { forOwnSystem } from "../system";
import "./InvitationCard.css";

interface InvitationCardProps {
  code: string;
  invitation: Invitation;
  watchUrl: string;
  locked?: boolean;
  /** The viewer is the host, who alone need hear of how the server listens. */
  hosting?: boolean;
  /** The site takes no guests, so a bot has to belong to an account. */
  needsToken?: boolean;
}

export function InvitationCard({ code, invitation, watchUrl, locked, hosting, needsToken }: InvitationCardProps) {
  // An address leaves the usual port out.
  const port = new URL(invitation.url).port || "80";
  return (
    <Card>
      <div className="invitation">
        <div className="stack tight">
          <p className="muted">{locked ? "Locked: nobody new can join with" : "Invite with the code"}</p>
          <h2>{code}</h2>
          <p className="muted small verbatim">{invitation.url}</p>
          <div className="row">
            <CopyButton text={invitation.url}>Copy link</CopyButton>
            <CopyButton text={watchUrl}>Copy watch link</CopyButton>
          </div>
        </div>
        <QrCode text={invitation.url} />
      </div>
      <p className="muted">A bot joins from a terminal:</p>
      <CodeBlock shell label="the connect command">
        {forOwnSystem(invitation.connect)}
      </CodeBlock>
      {needsToken && <BotTokenNote />}
      {hosting && invitation.local_only && (
        <Notice tone="warn">
          Other machines cannot join, because the server listens on this one only. Restart it with{" "}
          <code>--listen 0.0.0.0:{port}</code> to let them in.
        </Notice>
      )}
    </Card>
  );
}
