//! A lobby as others see it.

use std::collections::HashSet;
use std::sync::Arc;

use axum::extract::ws::Utf8Bytes;
use parlor_api::{
    ContestState, Departure, Invitation, Lobby, LobbyId, LobbySummary, Member, PlayerId,
    ServerMessage,
};

use super::access::Viewer;
use super::contest::ContestRow;
use super::queries::ListedLobby;
use super::rows::{MemberRow, Members};
use super::{Lobbies, queries};
use crate::accounts::queries as accounts;
use crate::game::queries as games;
use crate::presence::Attendance;
use crate::problem::{Problem, Result};
use crate::store::Json;
use crate::time::Timestamp;

/// Two, so that a small lobby's view need not wait for a large one's.
pub(super) const THREADS: usize = 2;
/// Different views, that is. After a restart every lobby asks at once.
pub(super) const MOST_WAITING: usize = 20_000;
/// All of a round robin of 64. A larger contest shows its latest.
pub(super) const MOST_MATCHES: u32 = 2_048;
/// Two rounds of the largest. No view has all the matches of such a contest anyway.
const MATCHES_OF_A_LARGER_CONTEST_BY_SOCKET: u32 = 256;

/// How a view travels. One that is sent at every change holds less.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Medium {
    Http,
    Socket,
}

impl Medium {
    fn most_games(self) -> u32 {
        match self {
            Medium::Http => 10_000,
            Medium::Socket => 100,
        }
    }

    fn most_matches(self, contest: &ContestRow) -> u32 {
        match self {
            Medium::Socket if contest.expected_matches() > MOST_MATCHES => {
                MATCHES_OF_A_LARGER_CONTEST_BY_SOCKET
            }
            _ => MOST_MATCHES,
        }
    }

    fn serialise(self, lobby: Lobby) -> Result<Utf8Bytes> {
        let json = match self {
            Medium::Http => serde_json::to_string(&lobby),
            Medium::Socket => {
                serde_json::to_string(&ServerMessage::Lobby { lobby: Box::new(lobby) })
            }
        };
        json.map(Utf8Bytes::from).map_err(Problem::internal)
    }
}

/// A lobby as JSON, once for those who may see its code and once for everyone else.
pub(crate) struct LobbyView {
    /// The host and the players.
    insiders: HashSet<PlayerId>,
    with_code: Utf8Bytes,
    without_code: Utf8Bytes,
}

impl LobbyView {
    fn new(lobby: Lobby, medium: Medium) -> Result<LobbyView> {
        let players = lobby.players.iter().map(|member| &member.player);
        Ok(LobbyView {
            insiders: players.chain([&lobby.host]).map(|player| player.id.clone()).collect(),
            without_code: medium.serialise(Lobby {
                code: None,
                invitation: None,
                ..lobby.clone()
            })?,
            with_code: medium.serialise(lobby)?,
        })
    }

    pub(crate) fn for_viewer(&self, viewer: &Viewer) -> &Utf8Bytes {
        let is_insider =
            viewer.player.as_ref().is_some_and(|player| self.insiders.contains(player));
        if viewer.has_code || is_insider { &self.with_code } else { &self.without_code }
    }
}

impl Lobbies {
    pub(crate) async fn view(
        self: &Arc<Self>,
        id: &LobbyId,
        medium: Medium,
    ) -> Result<Arc<LobbyView>> {
        let key = (id.clone(), medium);
        let lobbies = self.clone();
        let id = id.clone();
        let work = async move {
            LobbyView::new(lobbies.read_view(&id, medium).await?, medium).map(Arc::new)
        };
        self.views.read(key, work).await
    }

    async fn read_view(&self, id: &LobbyId, medium: Medium) -> Result<Lobby> {
        let (members, attendance) = self.members_and_attendance(id).await?;
        let mut db = self.services.store.read().await?;
        let lobby = queries::lobby(&mut db, id.as_str()).await?;
        let lobby = lobby.ok_or_else(|| Problem::not_found("lobby"))?;
        let mut contest = None;
        if let Some(row) = queries::latest_contest(&mut db, id).await? {
            let most_matches = medium.most_matches(&row);
            contest = Some(self.view_of_contest(&mut db, &lobby, &row, most_matches).await?);
        }
        // Read last, so that a contest that shows as finished has all its games here.
        let games = games::latest_of_lobby(&mut db, id, medium.most_games()).await?;
        let member = |row: &MemberRow| Member {
            player: row.player.clone(),
            away: row.player.house.is_none() && attendance.is_away(&row.player.id),
            takes_openings: row.takes_openings,
            via: row.via.clone(),
            reclaimed_at: row.reclaimed_at.map(Timestamp::millis),
        };
        let departure = |(player, leaving)| Departure { player, leaving };
        Ok(Lobby {
            code: Some(lobby.code.replace('-', " ")),
            invitation: Some(self.invitation(&lobby.code)),
            watch_url: format!("{}/watch/{id}", self.services.site.url),
            host: accounts::player(&mut db, &lobby.host).await?,
            id: lobby.id,
            ruleset: lobby.ruleset.ruleset(),
            script: lobby.ruleset.script_ref(),
            title: lobby.title,
            settings: lobby.settings,
            locked: lobby.is_locked,
            listed: lobby.is_listed,
            waiting: lobby.waiting_at.is_some(),
            strangers: lobby.has_strangers,
            host_deleted: lobby.is_orphaned,
            finished: lobby.is_finished,
            sanction: lobby.sanction,
            players: members.0.iter().filter(|row| !row.is_banned).map(member).collect(),
            banned: members.banned().cloned().collect(),
            departures: lobby.departures.into_iter().map(departure).collect(),
            games,
            contest,
        })
    }

    pub(super) async fn members_and_attendance(
        &self,
        id: &LobbyId,
    ) -> Result<(Members, Attendance)> {
        let members = queries::members(&mut self.services.store.read().await?, id).await?;
        let players: Vec<&PlayerId> = members.players().map(|player| &player.id).collect();
        let attendance = self.services.presence.of_lobby(id, &players).await?;
        Ok((members, attendance))
    }

    fn invitation(&self, slug: &str) -> Invitation {
        let url = &self.services.site.url;
        Invitation {
            url: format!("{url}/join/{slug}"),
            connect: format!("parlor connect {slug} \"python3 bot.py\" --server {url}"),
            local_only: self.services.site.is_local_only,
        }
    }

    /// A page of the listed lobbies, newest first.
    pub(crate) async fn listed(
        &self,
        before: Option<&LobbyId>,
        scripts: bool,
    ) -> Result<Vec<LobbySummary>> {
        let lobbies =
            queries::listed_lobbies(&mut self.services.store.read().await?, before, scripts)
                .await?;
        Ok(lobbies.into_iter().map(summary).collect())
    }
}

fn summary(lobby: ListedLobby) -> LobbySummary {
    let settings = match lobby.config {
        Some(Json(config)) => config.settings,
        None => lobby.settings.0,
    };
    LobbySummary {
        id: lobby.id,
        ruleset: lobby.ruleset.ruleset(),
        script: lobby.ruleset.script_ref(),
        title: lobby.title,
        host: lobby.host.name,
        host_guest: lobby.host.guest,
        players: lobby.players,
        format: settings.format,
        rated: settings.rated,
        playing: matches!(lobby.state, Some(ContestState::Playing | ContestState::Paused)),
        game: lobby.latest_game,
    }
}
