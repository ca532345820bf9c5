//! A change to a lobby: one transaction, which begins by locking the lobby's row so that joins,
//! starts and pairings come one at a time.

use parlor_api::{LobbyId, PlayerId};

use super::rows::LobbyRow;
use super::{Lobbies, queries};
use crate::problem::{Problem, Result};
use crate::store::{Db, Tx};

pub(super) async fn lock(db: &mut Db, id: &LobbyId) -> Result<LobbyRow> {
    queries::lock_lobby(db, id).await?.ok_or_else(|| Problem::not_found("lobby"))
}

impl Lobbies {
    pub(super) async fn begin(&self, id: &LobbyId) -> Result<(Tx, LobbyRow)> {
        let mut tx = self.services.store.begin().await?;
        let lobby = lock(&mut tx, id).await?;
        Ok((tx, lobby))
    }

    /// For what only the host of an open lobby may do.
    pub(super) async fn begin_as_host(
        &self,
        id: &LobbyId,
        caller: &PlayerId,
    ) -> Result<(Tx, LobbyRow)> {
        let (tx, lobby) = self.begin(id).await?;
        lobby.ensure_host(caller)?;
        lobby.ensure_open()?;
        Ok((tx, lobby))
    }

    pub(super) async fn commit(&self, tx: Tx, id: &LobbyId) -> Result<()> {
        tx.commit().await?;
        self.services.listener.lobby_changed(id);
        Ok(())
    }
}
