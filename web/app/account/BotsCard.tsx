import { Badge } from "@ui/basics/Badge";
import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { CodeBlock } from "@ui/basics/CodeBlock";
import { ConfirmButton } from "@ui/basics/ConfirmButton";
import { Dialog } from "@ui/basics/Dialog";
import { TextField } from "@ui/basics/Field";
import { Form } from "@ui/basics/Form";
import { PlayerName } from "@ui/game/PlayerName";
import type { Credentials, OwnBot } from "@wire";
import { useState } from "react";
import { useAction } from "../hooks/useAction";
import { accounts } from "../net/commands";
import { Loaded } from "../shell/Loaded";
import { reads } from "../store/reads";
import { useFields } from "./useFields";

export function BotsCard() {
  const read = reads.useBotsQuery();
  const { run } = useAction();
  const { values, field, succeed } = useFields({ name: "" });
  const [issued, setIssued] = useState<Credentials | null>(null);
  const change = (action: () => Promise<unknown>) => () => run(() => action().then(read.refetch));
  const create = async () => {
    const credentials = await accounts.newBot(values.name);
    setIssued(credentials);
    succeed(`${credentials.player.name} is ready to play.`);
    read.refetch();
  };

  const row = (bot: OwnBot) => {
    const renew = change(async () => setIssued(await accounts.renewBotToken(bot.id)));
    return (
      <li key={bot.id} className="row spread">
        <span className="row shrinking">
          <PlayerName player={bot} href={`/players/${bot.id}`} />
          {bot.banned && <Badge tone="bad">Banned</Badge>}
          {!bot.banned && !bot.has_token && <Badge tone="warn">No token</Badge>}
        </span>
        <span className="row">
          {bot.has_token && (
            <ConfirmButton
              small
              question={`Revoke the token of ${bot.name}?`}
              consequence="It stops working at once. The bot leaves each lobby in which it is not playing, and shows as away in the others. You can then make a new token."
              onConfirm={change(() => accounts.revokeBotToken(bot.id))}
            >
              Revoke token
            </ConfirmButton>
          )}
          {!bot.has_token && !bot.banned && (
            <Button small onClick={renew}>
              New token
            </Button>
          )}
          <ConfirmButton
            small
            question={`Delete ${bot.name}?`}
            consequence="It leaves every lobby, and loses any game that it has in play. Its ratings go with it. Games already played keep its name."
            onConfirm={change(() => accounts.deleteBot(bot.id))}
          >
            Delete
          </ConfirmButton>
        </span>
      </li>
    );
  };

  return (
    <Card title="Your bots">
      <Loaded what="bots" read={read}>
        {(bots) =>
          bots.length > 0 ? (
            <ul className="plain-list stack tight">{bots.map(row)}</ul>
          ) : (
            <p className="muted">None yet. A bot with a token keeps one name, record and rating wherever it plays.</p>
          )
        }
      </Loaded>
      <Form action="Add a bot" variant="plain" onSubmit={create}>
        <TextField label="Bot name" maxLength={40} {...field("name")} />
      </Form>
      {issued && (
        <Dialog title={`The token of ${issued.player.name}`} onClose={() => setIssued(null)}>
          <p>Copy it now. The server keeps only its hash, so it cannot be shown again.</p>
          <CodeBlock label="the token">{issued.token}</CodeBlock>
          <p className="muted">
            Pass it to <code>parlor connect</code> with <code>--token</code>.
          </p>
        </Dialog>
      )}
    </Card>
  );
}
