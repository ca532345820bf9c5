import { lazy } from "react";
import { Route, Routes } from "react-router";
import HomePage from "../home/HomePage";
import NotFoundPage from "../pages/NotFoundPage";

const LobbyPage = lazy(() => import("../lobby/LobbyPage"));
const GamePage = lazy(() => import("../game/GamePage"));
const ReplayPage = lazy(() => import("../replay/ReplayPage"));
const UploadPage = lazy(() => import("../replay/UploadPage"));
const TournamentPage = lazy(() => import("../tournament/TournamentPage"));
const ListedPage = lazy(() => import("../pages/ListedPage"));
const RankingsPage = lazy(() => import("../pages/RankingsPage"));
const WriteABotPage = lazy(() => import("../bots/WriteABotPage"));
const AccountPage = lazy(() => import("../account/AccountPage"));
const InvitePage = lazy(() => import("../account/InvitePage"));
const ResetPage = lazy(() => import("../account/ResetPage"));
const SignOnPage = lazy(() => import("../account/SignOnPage"));
const BeginPage = lazy(() => import("../home/BeginPage"));
const MyGamesPage = lazy(() => import("../account/MyGamesPage"));
const ProfilePage = lazy(() => import("../account/ProfilePage"));
const AdminPage = lazy(() => import("../admin/AdminPage"));
const LeaguesPage = lazy(() => import("../league/LeaguesPage"));
const LeaguePage = lazy(() => import("../league/LeaguePage"));
const LeagueGamePage = lazy(() => import("../league/LeagueGamePage"));
const StakePage = lazy(() => import("../stake/StakePage"));

/** The server's compatibility routes own /sign-up, /sign-in, /sign-out, /change-password and /games. */
export function Pages() {
  return (
    <Routes>
      <Route index element={<HomePage />} />
      <Route path="join/:lobby" element={<LobbyPage />} />
      <Route path="lobby/:lobby" element={<LobbyPage />} />
      <Route path="watch/:lobby" element={<LobbyPage watching />} />
      <Route path="game/:game" element={<GamePage />} />
      <Route path="replay/:game" element={<ReplayPage />} />
      <Route path="upload" element={<UploadPage />} />
      <Route path="tournament/:lobby" element={<TournamentPage />} />
      <Route path="watch" element={<ListedPage />} />
      <Route path="tournaments" element={<ListedPage tournaments />} />
      <Route path="rankings" element={<RankingsPage />} />
      <Route path="write-a-bot" element={<WriteABotPage />} />
      <Route path="account" element={<AccountPage />} />
      <Route path="invite/:key" element={<InvitePage />} />
      <Route path="reset" element={<ResetPage />} />
      <Route path="sign-on" element={<SignOnPage />} />
      <Route path="begin" element={<BeginPage />} />
      <Route path="my-games" element={<MyGamesPage />} />
      <Route path="players/:player" element={<ProfilePage />} />
      <Route path="admin/*" element={<AdminPage />} />
      <Route path="leagues" element={<LeaguesPage />} />
      <Route path="league/:code/game/:game" element={<LeagueGamePage />} />
      <Route path="league/:code/*" element={<LeaguePage />} />
      <Route path="stake" element={<StakePage />} />
      <Route path="*" element={<NotFoundPage />} />
    </Routes>
  );
}
