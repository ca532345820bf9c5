import { Button } from "@ui/basics/Button";
import { useState } from "react";
import { useSite } from "../shell/useSite";
import { ReportDialog } from "./ReportDialog";
import type { Target } from "./targets";
import "./ReportButton.css";

/** There only when there is something to report, and somebody to read it. */
export function ReportButton({ targets }: { targets: readonly Target[] }) {
  const site = useSite();
  // The choices stay as they were, so that a player cannot slip out of a report by leaving.
  const [offered, setOffered] = useState<readonly Target[] | null>(null);
  return (
    <>
      {site?.moderated && targets.length > 0 && (
        <Button small variant="quiet" icon="flag" className="report-button" onClick={() => setOffered(targets)}>
          Report
        </Button>
      )}
      {offered && <ReportDialog targets={offered} onClose={() => setOffered(null)} />}
    </>
  );
}
