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
  isEmpty: boolean;
  /** Counts the times that it was cleared, so that the fields forget what was typed. */
  round: number;
  edit: (change: LeagueChange) => void;
  clear: () => void;
}

/** By viewer and league. Each address mounts its page anew, so a component's state would not last. */
const kept = new Map<string, LeagueChange>();

const OPEN_AFTER_THE_FINAL = ["title", "submissions_a_day", "challenges_a_day", "show_names", "practice"];

/** The page no longer shows the others, and the server would refuse the whole save for them. */
function withoutTheFrozen(edits: LeagueChange): LeagueChange {
  return Object.fromEntries(Object.entries(edits).filter(([name]) => OPEN_AFTER_THE_FINAL.includes(name)));
}

export function useSettingsDraft(): SettingsDraft {
  const { league } = useLeague();
  const key = `${useMe()?.id} ${league.id}`;
  const [typed, setTyped] = useState(kept.get(key) ?? {});
  const edits = league.state === "open" ? typed : withoutTheFrozen(typed);
  const [round, setRound] = useState(0);
  const keep = (next: LeagueChange) => {
    kept.set(key, next);
    setTyped(next);
  };
  return {
    edits,
    isEmpty: Object.keys(edits).length === 0,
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
  if (draft.isEmpty) return null;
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
