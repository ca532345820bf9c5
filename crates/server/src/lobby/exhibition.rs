//! A lobby whose players are given, for a league's entries to be watched or played in.

use parlor_api::{LobbyChange, LobbyId, Player, PlayerId};
use parlor_rules::Rules;

use super::advance::contest_in_play;
use super::hosting::insert_lobby;
use super::members::insert_member;
use super::{Lobbies, queries, steering};
use crate::problem::Result;
use crate::store::Db;

/// Each player comes with whether it can take an opening. The lobby keeps this version of a script.
pub(crate) async fn insert_exhibition(
    db: &mut Db,
    host: &PlayerId,
    ruleset: Rules,
    change: LobbyChange,
    players: &[(Player, bool)],
) -> Result<LobbyId> {
    let id = insert_lobby(db, host, ruleset, change).await?.id;
    queries::pin_version(db, &id).await?;
    for (player, takes_openings) in players {
        let members = queries::members(db, &id).await?;
        insert_member(db, &id, &members, &player.id, &members.unused_name(&player.name)).await?;
        queries::set_takes_openings(db, &id, &player.id, *takes_openings).await?;
    }
    Ok(id)
}

impl Lobbies {
    /// Ends an exhibition that cannot go on without this player, unless its host has removed them.
    pub(crate) async fn close_if_seated(&self, id: &LobbyId, player: &PlayerId) -> Result<()> {
        let mut tx = self.services.store.begin().await?;
        let is_open =
            queries::lock_lobby(&mut tx, id).await?.is_some_and(|lobby| !lobby.is_finished);
        if !is_open || !queries::members(&mut tx, id).await?.has_player(player) {
            return Ok(());
        }
        if let Some(contest) = contest_in_play(&mut tx, id).await? {
            steering::stop(&mut tx, contest).await?;
        }
        queries::close_lobby(&mut tx, id).await?;
        self.commit_and_advance(tx, id).await
    }
}
