import { Checkbox } from "@ui/basics/Field";
import type { Ruleset } from "@wire";
import { useState } from "react";
import { useOffered } from "../hooks/useRulesets";
import { hasAccount } from "../store/session";
import { useMe } from "../store/store";

/** Whether a quick match is to be rated. A wish counts only while it can be met. */
export function useRatedChoice(ruleset: Ruleset) {
  const [wished, setWished] = useState(false);
  const me = useMe();
  const info = useOffered().termsOf(ruleset);
  const obstacle = obstacleTo(hasAccount(me), info?.ratable ?? true);
  return { rated: wished && !obstacle, obstacle, onChange: setWished };
}

function obstacleTo(isSignedIn: boolean, isRatable: boolean): string | null {
  if (!isRatable) return "This game has no ratings.";
  return isSignedIn ? null : "This takes an account.";
}

export function RatedChoice({ rated, obstacle, onChange }: ReturnType<typeof useRatedChoice>) {
  return (
    <Checkbox
      label="Rated"
      hint={obstacle ?? "You meet only someone who wants a rated game too."}
      disabled={!!obstacle}
      checked={rated}
      onChange={onChange}
    />
  );
}
