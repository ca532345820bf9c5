import { Tabs } from "@ui/admin/Tabs";
import { Button, LinkButton } from "@ui/basics/Button";
import { EmptyState, Notice } from "@ui/basics/Feedback";
import { useEffect } from "react";
import { Navigate, Route, Routes, useParams } from "react-router";
import { useTitle } from "../hooks/usePage";
import NotFoundPage from "../pages/NotFoundPage";
import { identify } from "../store/identity";
import { hasAccount } from "../store/session";
import { useMe } from "../store/store";
import { ActionHost } from "./Actions";
import { GamesPage } from "./GamesPage";
import { HealthPage } from "./HealthPage";
import { InvitationsPage } from "./InvitationsPage";
import { LobbiesPage } from "./LobbiesPage";
import { LogPage } from "./LogPage";
import { PlayerPage } from "./PlayerPage";
import { PlayersPage } from "./PlayersPage";
import { ReportsPage } from "./ReportsPage";
import { adminReads, rereadAll } from "./reads";
import { SitePage } from "./SitePage";
import "./AdminPage.css";

const SECTIONS = [
  { path: "reports", label: "Reports", Page: ReportsPage },
  { path: "players", label: "Players", Page: PlayersPage },
  { path: "lobbies", label: "Lobbies", Page: LobbiesPage },
  { path: "invitations", label: "Invitations", Page: InvitationsPage },
  { path: "games", label: "Games", Page: GamesPage },
  { path: "site", label: "Site", Page: SitePage },
  { path: "health", label: "Health", Page: HealthPage },
  { path: "log", label: "Log", Page: LogPage },
];

/** Reading the reports also tells whether the server is there, and whether the viewer still has the role. */
const REPORTS_READ_MS = 10_000;

export default function AdminPage() {
  return useMe()?.role === "admin" ? <Sections /> : <NotAllowed />;
}

function Sections() {
  const [section] = (useParams()["*"] ?? "").split("/");
  const reports = adminReads.useReportsQuery(undefined, { pollingInterval: REPORTS_READ_MS });
  const failure = reports.error?.code;
  const hasLostRole = failure === "forbidden";
  useEffect(() => {
    if (hasLostRole) identify();
  }, [hasLostRole]);
  if (hasLostRole) return <NotAllowed />;

  const tabs = SECTIONS.map(({ path, label }) => ({
    href: `/admin/${path}`,
    label,
    waiting: path === "reports" ? reports.data?.length : undefined,
  }));
  const retry = (
    <Button small onClick={() => reports.refetch()}>
      Try again
    </Button>
  );
  return (
    <div className="admin">
      <Tabs label="Administration" tabs={tabs} current={`/admin/${section}`} />
      <div className="stack">
        {failure === "unavailable" && reports.data && (
          <Notice tone="warn" action={retry}>
            The server is not answering, so this page may be out of date.
          </Notice>
        )}
        <ActionHost reread={rereadAll}>
          <Routes>
            <Route index element={<Navigate replace to="/admin/reports" />} />
            {SECTIONS.map(({ path, Page }) => (
              <Route key={path} path={path} element={<Page />} />
            ))}
            <Route path="players/:player" element={<PlayerPage />} />
            <Route path="*" element={<NotFoundPage />} />
          </Routes>
        </ActionHost>
      </div>
    </div>
  );
}

function NotAllowed() {
  const isSignedIn = hasAccount(useMe());
  useTitle("For administrators");
  const wayOn = (
    <LinkButton variant="primary" href={isSignedIn ? "/" : "/account"}>
      {isSignedIn ? "Back to the games" : "Sign in"}
    </LinkButton>
  );
  return (
    <EmptyState page title="This page is for administrators" action={wayOn}>
      {isSignedIn
        ? "Your account is not an administrator's, or is one no longer. An administrator of this site can give you the role."
        : "If you are one, sign in and come back here."}
    </EmptyState>
  );
}
