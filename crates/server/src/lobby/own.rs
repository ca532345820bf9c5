//! One player's lobbies and games, wherever they are.

use parlor_api::{GameId, LobbyId, OwnLobby, PlayerId};

use super::queries::OwnLobbyRow;
use super::{Lobbies, queries};
use crate::problem::Result;
use crate::results::queries as results;
use crate::store::Json;

/// Of either. Someone may leave any number of games against the house unfinished.
const LATEST: u32 = 50;

impl Lobbies {
    /// Newest first.
    pub(crate) async fn own(&self, player: &PlayerId) -> Result<Vec<OwnLobby>> {
        let rows =
            queries::own_lobbies(&mut self.services.store.read().await?, player, LATEST).await?;
        Ok(rows.into_iter().map(|row| own_lobby(row, player)).collect())
    }

    pub(crate) async fn latest_games_of(&self, player: &PlayerId) -> Result<Vec<GameId>> {
        let mut db = self.services.store.read_for_play().await?;
        Ok(results::latest_games_in_play(&mut db, player, LATEST).await?)
    }

    /// The open ones, whose views say whether the player is away.
    pub(crate) async fn ids_of(&self, player: &PlayerId) -> Result<Vec<LobbyId>> {
        Ok(queries::open_lobbies_of(&mut self.services.store.read().await?, player).await?)
    }
}

fn own_lobby(row: OwnLobbyRow, player: &PlayerId) -> OwnLobby {
    let config = row.config.map(|Json(config)| config);
    let asking = row.rematch.map(|Json(asking)| asking).unwrap_or_default();
    let own_index =
        config.as_ref().and_then(|it| it.players.iter().position(|other| other.id == *player));
    OwnLobby {
        id: row.id,
        ruleset: row.ruleset.ruleset(),
        script: row.ruleset.script_ref(),
        title: row.title,
        hosting: row.host.id == *player,
        host: row.host.name,
        host_guest: row.host.guest,
        seated: row.is_seated,
        players: row.players,
        state: row.state,
        format: config.map_or(row.settings.0.format, |config| config.settings.format),
        rematch_offered: !asking.is_empty() && own_index.is_some_and(|own| !asking.contains(&own)),
    }
}
