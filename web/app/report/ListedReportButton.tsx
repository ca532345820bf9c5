import { Button } from "@ui/basics/Button";
import { useState } from "react";
import { useOwnLobbies } from "../follow/useOwnLobbies";
import { useSingleAction } from "../hooks/useSingleAction";
import { lobbies } from "../net/commands";
import { useMe } from "../store/store";
import { ReportDialog } from "./ReportDialog";
import { type Target, targetsIn } from "./targets";

/** For a lobby on the public list, which does not say who is in it: that is read when the button is pressed. */
export function ListedReportButton({ id, title }: { id: string; title: string }) {
  const me = useMe();
  const isOwn = useOwnLobbies().some((lobby) => lobby.id === id && lobby.hosting);
  const { run, busy } = useSingleAction();
  const [offered, setOffered] = useState<Target[]>([]);
  const open = async () => {
    const targets = targetsIn(await lobbies.find(id), me?.id);
    if (targets.length === 0) throw new Error("There is nothing to report in this lobby any more.");
    setOffered(targets);
  };
  if (isOwn) return null;
  return (
    <>
      <Button
        small
        variant="quiet"
        icon="flag"
        title="Report"
        aria-label={`Report ${title}`}
        busy={busy}
        onClick={() => run(open)}
      />
      {offered.length > 0 && <ReportDialog targets={offered} onClose={() => setOffered([])} />}
    </>
  );
}
