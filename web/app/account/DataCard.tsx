import { Button } from "@ui/basics/Button";
import { Card } from "@ui/basics/Card";
import { useSingleAction } from "../hooks/useSingleAction";
import { accounts } from "../net/commands";

/** Time for the browser to ask where the file should go. */
const KEPT_MS = 60_000;

/** A plain link would not carry the token. */
async function download() {
  const file = new Blob([await accounts.exportData()], { type: "application/json" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = "parlor-data.json";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}

export function DataCard() {
  const { run, busy } = useSingleAction();
  return (
    <Card title="Your data">
      <p className="muted">What this site holds about you, your games included, as one JSON file.</p>
      <div className="row">
        <Button icon="download" busy={busy} onClick={() => run(download)}>
          Download my data
        </Button>
      </div>
    </Card>
  );
}
