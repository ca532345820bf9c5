import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { useSingleAction } from "../hooks/useSingleAction";
import { download } from "../net/download";

export function DataCard() {
  const { run, busy } = useSingleAction();
  return (
    <Card title="Your data">
      <p className="muted">What this site holds about you, your games included, as one JSON file.</p>
      <div className="row">
        <Button icon="download" busy={busy} onClick={() => run(() => download("me/export", "parlor-data.json"))}>
          Download my data
        </Button>
      </div>
    </Card>
  );
}
