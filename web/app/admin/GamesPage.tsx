import { Item } from "@ui/admin/Items";
import { Badge } from "@ui/basics/Badge";
import { LinkButton } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { FileDrop } from "@ui/basics/FileDrop";
import { seatsText } from "@ui/game/scriptFacts";
import type { ManagedScript, ScriptOrigin } from "@wire";
import { sourceOf } from "../net/scripts";
import { ActionButtons, useAsk } from "./Actions";
import { Heading } from "./Heading";
import { LoadedList } from "./LoadedList";
import { adminReads } from "./reads";
import { LARGEST_KIB, restore, retire, upload } from "./scriptActions";

const ORIGINS: Record<ScriptOrigin, string | null> = {
  bundled: "Comes with Parlor",
  folder: "From the server's games folder",
  upload: "Uploaded",
  unknown: null,
};

export function GamesPage() {
  const ask = useAsk();
  const read = adminReads.useManagedScriptsQuery();
  return (
    <>
      <Heading title="Games">
        Scripts are games written in JavaScript. The home page offers them under “More games”.
      </Heading>
      <FileDrop label="Choose a script, or drop it here" onFile={(file) => ask(upload(file))}>
        One <code>.js</code> file, of up to {LARGEST_KIB} KiB.
      </FileDrop>
      <Card title="Scripts">
        <LoadedList what="scripts" read={read} empty={<p className="muted">This site has no scripts.</p>}>
          {(script) => <ScriptItem key={script.name} script={script} />}
        </LoadedList>
      </Card>
    </>
  );
}

function ScriptItem({ script }: { script: ManagedScript }) {
  const { name, title, origin, retired, sha256 } = script;
  const actions = (
    <>
      <LinkButton small variant="quiet" icon="download" download={`${name}.js`} href={sourceOf(script)}>
        Source
      </LinkButton>
      <ActionButtons actions={[retired ? restore(script) : retire(script)]} />
    </>
  );
  return (
    <Item
      title={
        <>
          <strong>{title}</strong>
          {retired && <Badge tone="warn">Retired</Badge>}
        </>
      }
      facts={[ORIGINS[origin], seatsText(script), `${name}, version ${sha256.slice(0, 8)}`]}
      actions={actions}
    />
  );
}
