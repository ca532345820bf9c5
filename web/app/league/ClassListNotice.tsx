import { Notice } from "@ui/basics/Feedback";
import { Link } from "@ui/basics/Link";
import { useLocation } from "react-router";
import { useMe } from "../store/store";
import { pagePath } from "./paths";
import { useLeague } from "./useLeague";

/** The history's state on the page where someone lands who has joined with a student id. */
export const JOINED_WITH_ID = "joined with id";

/** A mistyped id may be a classmate's. Many nicknames differ from the list's names, so this is said only on joining. */
export function ClassListNotice() {
  const { league, team } = useLeague();
  const { state } = useLocation();
  const me = useMe();
  const member = me && team?.members.find(({ account }) => account?.id === me.id);
  if (state !== JOINED_WITH_ID || !member || member.name === member.account?.name) return null;
  return (
    <Notice tone="warn">
      You are <strong>{member.name}</strong> on the class list. If that is not you,{" "}
      <Link href={pagePath(league, "team")}>correct your student id</Link>.
    </Notice>
  );
}
