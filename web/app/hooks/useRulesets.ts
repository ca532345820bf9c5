import { skipToken } from "@reduxjs/toolkit/query";
import type { Choice } from "@ui/basics/Field";
import { type Ruled, titleOf, VARIANT_CHOICES } from "@ui/boards/families";
import type { Ruleset, RulesetInfo, ScriptInfo } from "@wire";
import { reads } from "../store/reads";

/** What the server says of its rulesets, built in or scripted. */

export type Terms = Pick<RulesetInfo, "fewest_seats" | "most_seats" | "ratable">;

/** The rulesets that can be started now. Until the server has answered, those that are built in. */
export function useOffered() {
  const { data, isLoading } = reads.useServerQuery();
  const scripts = data?.scripts ?? [];
  const all = [...VARIANT_CHOICES, ...scripts.map(({ name, title }) => ({ value: name, label: title }))];
  const scriptOf = (ruleset: Ruleset) => scripts.find(({ name }) => name === ruleset);
  const termsOf = (ruleset: Ruleset): Terms | undefined =>
    data?.rulesets.find(({ name }) => name === ruleset) ?? scriptOf(ruleset);
  const choices = (suits: (terms: Terms) => boolean = () => true) =>
    all.filter(({ value }) => {
      const terms = termsOf(value);
      return !terms || suits(terms);
    });
  return { isLoading, scripts, scriptOf, termsOf, choices };
}

/** Adds to the choices any script that has been `played` and is not among them. */
export function withRetired(choices: Choice<Ruleset>[], played: readonly Ruled[] = []): Choice<Ruleset>[] {
  const retired = played.filter(({ ruleset, script }) => script && !choices.some(({ value }) => value === ruleset));
  return [...choices, ...retired.map((it) => ({ value: it.ruleset, label: titleOf(it) }))];
}

/** The very version of its script that a game or lobby is played by, offered or not. Nothing, if it has none. */
export function useScript({ script }: Ruled) {
  const sha256 = script?.sha256;
  const version = reads.useScriptQuery(sha256 ?? skipToken, { refetchOnMountOrArgChange: false });
  // A record may name a script and no version, and then means the one on offer.
  const server = reads.useServerQuery(undefined, { skip: !script || !!sha256 });
  const { error, refetch, isLoading } = sha256 ? version : server;
  const data: ScriptInfo | undefined = sha256
    ? version.currentData
    : server.currentData?.scripts.find(({ name }) => name === script?.name);
  return { data, error, refetch, isLoading };
}

/** How many may play a lobby's game, and whether it can be rated. */
export function useTerms(lobby: Ruled) {
  const script = useScript(lobby);
  const server = reads.useServerQuery(undefined, { skip: !!lobby.script });
  const { error, refetch } = lobby.script ? script : server;
  const data: Terms | undefined = script.data ?? server.data?.rulesets.find(({ name }) => name === lobby.ruleset);
  return { data, error, refetch };
}
