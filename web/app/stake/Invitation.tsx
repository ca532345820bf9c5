import { Card } from "@ui/basics/Card";
import { CodeBlock } from "@ui/basics/CodeBlock";
import { type GameLink, pathOf } from "./links";

export function Invitation({ link }: { link: GameLink }) {
  return (
    <Card title="Invite an opponent">
      <p>Send them this link. Your clock starts as soon as somebody joins.</p>
      <CodeBlock label="the link to this game">{`${location.origin}${pathOf(link)}`}</CodeBlock>
    </Card>
  );
}
