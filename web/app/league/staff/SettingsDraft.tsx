import { Button } from "@ui/basics/Button";
import { Notice } from "@ui/basics/Feedback";
import { Link } from "@ui/basics/Link";
import type { LeagueChange } from "@wire";
import { useState } from "react";
import { useMe } from "../../store/store";
import { pagePath } from "../paths";
import { useLeague } from "../useLeague";

/** Changes to the settings that are not saved yet. They outlast a look at another of the league's tabs. */
export interface SettingsDraft {
  /** Only what was touched, so that a colleague's change to another setting stays. */
  edits: LeagueChange;
  /** Counts the times that it was cleared, so that the fields forget what was typed. */
  round: number;
  edit: (change: LeagueChange) => void;
  clear: () => void;
}

/** By viewer and league. Each address mounts its page anew, so a component's state would not last. */
const kept = new Map<string, LeagueChange>();

export function useSettingsDraft(): SettingsDraft {
  const key = `${useMe()?.id} ${useLeague().league.id}`;
  const [edits, setEdits] = useState(kept.get(key) ?? {});
  const [round, setRound] = useState(0);
  const keep = (next: LeagueChange) => {
    kept.set(key, next);
    setEdits(next);
  };
  return {
    edits,
    round,
    edit: (change) => keep({ ...edits, ...change }),
    clear() {
      keep({});
      setRound(round + 1);
    },
  };
}

export function UnsavedNotice({ draft }: { draft: SettingsDraft }) {
  const { league } = useLeague();
  if (Object.keys(draft.edits).length === 0) return null;
  const discard = (
    <Button small onClick={draft.clear}>
      Discard them
    </Button>
  );
  return (
    <Notice tone="warn" action={discard}>
      Your changes to <Link href={pagePath(league, "settings")}>the settings</Link> are not saved yet.
    </Notice>
  );
}
