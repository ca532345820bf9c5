import type { Act, LogEntry } from "@wire";
import { managePath } from "./paths";
import { ROLE_NAMES } from "./roles";

/** What was done, in the words that go before and after the subject. */
export interface Deed {
  before: string;
  subject: string;
  /** The subject's page, if it has one. */
  href?: string;
  after: string;
}

const roleName = (role: string) => (role === "admin" ? ROLE_NAMES.admin : role);

/** What follows the name of whoever acted. */
export function deedOf({ act, subject, subject_name: name, detail }: LogEntry): Deed {
  const toPlayer = (before: string, after = "") => ({
    before,
    subject: name || "a player",
    href: managePath(subject),
    after,
  });
  const toLobby = (before: string) => ({
    before,
    subject: name ? `the lobby “${name}”` : "a lobby",
    href: `/lobby/${subject}`,
    after: "",
  });
  const plainly = (before: string, what: string, after = "") => ({ before, subject: what, after });
  const invitation = name ? `an invitation for “${name}”` : "an invitation";
  const script = name || subject;
  const deeds: Record<Act, Deed> = {
    rename: toPlayer("renamed", ` to ${detail}`),
    ban: toPlayer("banned", detail && `: “${detail}”`),
    pardon: toPlayer("pardoned"),
    reset_link: toPlayer("made a password-reset link for"),
    grant_role: toPlayer("made", ` an ${roleName(detail)}`),
    revoke_role: toPlayer(`took the role of ${roleName(detail)} from`),
    void_games: toPlayer("voided the rated games of", detail && `: ${detail}`),
    unlist_lobby: toLobby("unlisted"),
    clear_title: toLobby("removed the title of"),
    close_lobby: toLobby("closed"),
    upload_script: plainly("uploaded", script, `, version ${detail.slice(0, 8)}`),
    retire_script: plainly("retired", script),
    restore_script: plainly("restored", script),
    invite: plainly("made", invitation, `, with ${detail}`),
    cancel_invite: plainly("cancelled", invitation),
    dismiss_report: plainly("dismissed a report of", `“${name}”`),
    change_site: plainly("changed", "the site", detail && `: ${detail}`),
    unknown: plainly("did something that this page has no words for, to", name || "the site"),
  };
  return deeds[act] ?? deeds.unknown;
}
