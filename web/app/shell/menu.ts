import { skipToken } from "@reduxjs/toolkit/query";
import { leagueReads } from "../league/reads";
import { hasAccount } from "../store/session";
import { useMe } from "../store/store";
import { useSite } from "./useSite";

const LINKS = [
  { href: "/", label: "Play" },
  { href: "/watch", label: "Watch" },
  { href: "/tournaments", label: "Tournaments" },
  { href: "/rankings", label: "Rankings" },
  { href: "/write-a-bot", label: "Write a bot" },
];
const LEAGUES_LINK = { href: "/leagues", label: "Leagues" };
const ADMIN_LINK = { href: "/admin", label: "Admin" };

/** The header's links for this visitor. */
export function useMenu() {
  const me = useMe();
  const site = useSite();
  const account = hasAccount(me) ? me : null;
  // Leagues take an organiser, whom most sites have only once they have an administrator.
  const expectsLeagues = !!(account && (account.role || site?.moderated));
  const own = leagueReads.useLeaguesQuery(account && site && !expectsLeagues ? account.id : skipToken).currentData;
  const links = [...LINKS];
  if (expectsLeagues || own?.length) links.push(LEAGUES_LINK);
  if (me?.role === "admin") links.push(ADMIN_LINK);
  return links;
}

/** The header's link under which a page belongs. */
export function sectionOf(pathname: string): string {
  if (pathname.startsWith("/league/")) return LEAGUES_LINK.href;
  return pathname.startsWith("/admin/") ? ADMIN_LINK.href : pathname;
}
