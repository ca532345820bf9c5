//! Removing a player, with what each domain holds of them.

use std::time::Duration;

use parlor_api::PlayerId;

use crate::accounts::{LIFE_OF_A_GUEST, queries as accounts};
use crate::boards::queries as boards;
use crate::problem::Result;
use crate::results::queries as results;
use crate::store::{self, Store, despite_deadlock};
use crate::time::Timestamp;

/// A guest who has played is looked at again about once a year.
const LIFE_OF_A_GUEST_WHO_PLAYED: Duration = LIFE_OF_A_GUEST.saturating_mul(12);

pub(crate) struct Eraser {
    store: Store,
}

impl Eraser {
    pub(crate) fn new(store: Store) -> Eraser {
        Eraser { store }
    }

    /// Erases a player and their bots.
    pub(crate) async fn erase(&self, player: &PlayerId) -> Result<()> {
        // A DELETE locks rows in an order of its own, which a game that ends meanwhile may cross.
        Ok(despite_deadlock(|| self.try_to_erase(player)).await?)
    }

    async fn try_to_erase(&self, player: &PlayerId) -> store::Result<()> {
        let mut tx = self.store.begin().await?;
        let bots = accounts::bots(&mut tx, player).await?;
        for id in bots.iter().map(|bot| &bot.player.id).chain([player]) {
            accounts::erase_player(&mut tx, id).await?;
            results::erase_player(&mut tx, id).await?;
            boards::erase_player(&mut tx, id).await?;
        }
        tx.commit().await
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
        Ok(())
    }
}
