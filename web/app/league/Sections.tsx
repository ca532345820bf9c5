import { skipToken } from "@reduxjs/toolkit/query";
import { Tabs } from "@ui/admin/Tabs";
import { EmptyState } from "@ui/basics/Feedback";
import type { ReactNode } from "react";
import { Navigate, Route, Routes, useLocation, useParams } from "react-router";
import { BotPage } from "./BotPage";
import { EntryPage } from "./EntryPage";
import { OwnTeamPage } from "./OwnTeamPage";
import { pagePath } from "./paths";
import { leagueReads } from "./reads";
import { StandingsPage } from "./StandingsPage";
import { FilesPage } from "./staff/FilesPage";
import { RunnersPage } from "./staff/RunnersPage";
import { UnsavedNotice, useSettingsDraft } from "./staff/SettingsDraft";
import { SettingsPage } from "./staff/SettingsPage";
import { StaffPage } from "./staff/StaffPage";
import { TeamPage } from "./staff/TeamPage";
import { TeamsPage } from "./staff/TeamsPage";
import { useLeague } from "./useLeague";
import { SLOW_POLL_MS, usePolling } from "./usePolling";

interface Section {
  path: string;
  label: string;
  page: ReactNode;
  waiting?: number;
}

/** The tabs that the viewer has in a league, and the page under them. */
export function Sections() {
  const { league, team } = useLeague();
  const { search } = useLocation();
  const [path = ""] = (useParams()["*"] ?? "").split("/");
  const isStaff = league.you_are_staff;
  const draft = useSettingsDraft();
  const stuck = leagueReads.useStuckJobsQuery(isStaff ? league.code : skipToken, usePolling(SLOW_POLL_MS));

  const sections: Section[] = [{ path: "standings", label: "Standings", page: <StandingsPage /> }];
  if (team) {
    sections.unshift({ path: "", label: "Your bot", page: <BotPage team={team} /> });
    sections.push({ path: "team", label: "Your team", page: <OwnTeamPage team={team} /> });
  }
  if (isStaff) {
    sections.push(
      { path: "teams", label: "Teams", page: <TeamsPage /> },
      { path: "settings", label: "Settings", page: <SettingsPage draft={draft} /> },
      { path: "files", label: "Marks and files", page: <FilesPage /> },
      { path: "staff", label: "Staff", page: <StaffPage /> },
      { path: "runners", label: "Runners", page: <RunnersPage />, waiting: stuck.data?.length },
    );
  }
  const hrefOf = (section: string) => (section ? pagePath(league, section) : pagePath(league));
  const tabs = sections.map(({ path, label, waiting }) => ({ href: hrefOf(path), label, waiting }));
  const nothing = <EmptyState title="There is no such page for you in this league">Choose one above.</EmptyState>;
  return (
    <>
      <Tabs label="League" tabs={tabs} current={hrefOf(path)} />
      {isStaff && path !== "settings" && <UnsavedNotice draft={draft} />}
      <Routes>
        {sections.map(({ path, page }) => (
          <Route key={path} path={path} element={page} />
        ))}
        {!team && <Route index element={<Navigate replace to={hrefOf("standings") + search} />} />}
        {isStaff && <Route path="teams/:team" element={<TeamPage />} />}
        <Route path="entry/:entry" element={<EntryPage />} />
        <Route path="*" element={nothing} />
      </Routes>
    </>
  );
}
