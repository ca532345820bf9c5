import type { Ruled } from "@ui/boards/families";
import type { ScriptInfo } from "@wire";
import { API } from "./http";

/** Names the rules for a request, so that an old game is replayed by its own version of its script. */
export function sameRules({ ruleset, script }: Ruled): Ruled {
  return script ? { ruleset, script: { name: script.name, sha256: script.sha256 } } : { ruleset };
}

export const sourceOf = ({ sha256 }: ScriptInfo) => `${API}/scripts/${encodeURIComponent(sha256)}/source`;
