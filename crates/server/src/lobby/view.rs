//! A lobby as others see it.

use parlor_api::{ContestState, Invitation, Lobby, LobbyId, LobbySummary, Member};

use super::queries::ListedLobby;
use super::rows::MemberRow;
use super::{Lobbies, contest_view, queries};
use crate::accounts::queries as accounts;
use crate::game::queries as games;
use crate::problem::{Problem, Result};
use crate::store::Json;
use crate::time::Timestamp;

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
}

impl Lobbies {
    /// With its code, so pass it through [`Viewer::sees`](super::Viewer::sees).
    pub(crate) async fn view(&self, id: &LobbyId, medium: Medium) -> Result<Lobby> {
        let attendance = self.services.presence.of_lobby(id).await?;
        let mut db = self.services.store.read().await?;
        let lobby = queries::lobby(&mut db, id.as_str()).await?;
        let lobby = lobby.ok_or_else(|| Problem::not_found("lobby"))?;
        let members = queries::members(&mut db, id).await?;
        let mut contest = None;
        if let Some(row) = queries::latest_contest(&mut db, id).await? {
            contest = Some(contest_view::of(&row, &queries::matches(&mut db, &row).await?));
        }
        // Read last, so that a contest that shows as finished has all its games here.
        let games = games::latest_of_lobby(&mut db, id, medium.most_games()).await?;
        let member = |row: &MemberRow| Member {
            player: row.player.clone(),
            away: row.player.house.is_none() && attendance.is_away(&row.player.id),
            via: row.via.clone(),
            reclaimed_at: row.reclaimed_at.map(Timestamp::millis),
        };
        Ok(Lobby {
            code: Some(lobby.code.replace('-', " ")),
            invitation: Some(self.invitation(&lobby.code)),
            watch_url: format!("{}/watch/{id}", self.services.site.url),
            host: accounts::player(&mut db, &lobby.host).await?,
            id: lobby.id,
            ruleset: lobby.ruleset,
            title: lobby.title,
            settings: lobby.settings,
            locked: lobby.is_locked,
            listed: lobby.is_listed,
            waiting: lobby.waiting_at.is_some(),
            finished: lobby.is_finished,
            players: members.0.iter().filter(|row| !row.is_banned).map(member).collect(),
            banned: members.banned().cloned().collect(),
            games,
            contest,
        })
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
    pub(crate) async fn listed(&self, before: Option<&LobbyId>) -> Result<Vec<LobbySummary>> {
        let lobbies =
            queries::listed_lobbies(&mut self.services.store.read().await?, before).await?;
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
        ruleset: lobby.ruleset,
        title: lobby.title,
        host: lobby.host_name,
        players: lobby.players,
        format: settings.format,
        rated: settings.rated,
        playing: matches!(lobby.state, Some(ContestState::Playing | ContestState::Paused)),
        game: lobby.latest_game,
    }
}
