//! Removing a player, with what each domain holds of them.

use std::sync::Arc;
use std::time::Duration;

use parlor_api::PlayerId;

use crate::accounts::{LIFE_OF_A_GUEST, queries as accounts};
use crate::admin::queries as admin;
use crate::boards::queries as boards;
use crate::league::Leagues;
use crate::lobby::Lobbies;
use crate::problem::Result;
use crate::results::queries as results;
use crate::store::{self, Store, despite_deadlock};
use crate::time::Timestamp;

/// A guest who has played is looked at again about once a year.
const LIFE_OF_A_GUEST_WHO_PLAYED: Duration = LIFE_OF_A_GUEST.saturating_mul(12);

/// By then, any request that was under way when a player was deleted has ended.
const SECOND_LOOK: Duration = Duration::from_secs(5);

pub(crate) struct Eraser {
    store: Store,
    lobbies: Arc<Lobbies>,
    leagues: Arc<Leagues>,
}

impl Eraser {
    pub(crate) fn new(store: Store, lobbies: Arc<Lobbies>, leagues: Arc<Leagues>) -> Eraser {
        Eraser { store, lobbies, leagues }
    }

    /// Erases a player and their bots.
    pub(crate) async fn erase(&self, player: &PlayerId) -> Result<()> {
        let deleted = despite_deadlock(|| self.mark_as_deleted(player)).await?;
        // A failure has been logged, and the sweep does this once more anyway.
        let _ = self.clear_away(&deleted).await;
        Ok(())
    }

    /// Finishes each erasure, whichever node began it and however far it got.
    pub(crate) async fn sweep(&self) -> Result<()> {
        let due =
            accounts::due_for_erasure(&mut self.store.read().await?, Timestamp::now()).await?;
        self.clear_away(&due).await?;
        for player in &due {
            accounts::finish_erasure(&mut self.store.write().await?, player).await?;
        }
        Ok(())
    }

    /// Returns the player's bots, and the player.
    async fn mark_as_deleted(&self, player: &PlayerId) -> store::Result<Vec<PlayerId>> {
        let mut tx = self.store.begin().await?;
        let deleted = accounts::with_bots(&mut tx, player).await?;
        for id in &deleted {
            accounts::erase_player(&mut tx, id, Timestamp::now() + SECOND_LOOK).await?;
            boards::erase_player(&mut tx, id).await?;
            admin::erase_player(&mut tx, id).await?;
        }
        tx.commit().await?;
        Ok(deleted)
    }

    /// Their games end first, so that their opponents are rated against the rating that they had.
    async fn clear_away(&self, players: &[PlayerId]) -> Result<()> {
        self.lobbies.forget(players).await?;
        for player in players {
            self.leagues.forget(player).await?;
            let erase_results = || async {
                let mut tx = self.store.begin().await?;
                results::erase_player(&mut tx, player).await?;
                tx.commit().await
            };
            // A DELETE locks rows in an order of its own, which a game that ends meanwhile may cross.
            despite_deadlock(erase_results).await?;
        }
        Ok(())
    }

    /// Forgets expired tokens, and guests whose time is up unless they have games or a lobby.
    pub(crate) async fn forget_the_expired(&self) -> Result<()> {
        let now = Timestamp::now();
        accounts::delete_expired_tokens(&mut self.store.write().await?, now).await?;
        let guests = accounts::expired_players(&mut self.store.read().await?, now).await?;
        for guest in guests {
            let mut tx = self.store.begin().await?;
            accounts::delete_unused_guest(&mut tx, &guest, now).await?;
            accounts::keep_guest_until(&mut tx, &guest, now + LIFE_OF_A_GUEST_WHO_PLAYED).await?;
            tx.commit().await?;
        }
        Ok(admin::delete_stale_reports(&mut self.store.write().await?).await?)
    }
}
