//! Which copy of a bot plays its seat. Two that both moved would each lose track of the game.

use std::time::Duration;

use parlor_api::{LobbyId, PlayerId};

use super::{Lobbies, queries};
use crate::problem::{Result, refuse};
use crate::time::Timestamp;

const LONGEST_NAME: usize = 64;
/// How long a seat is kept for a holder whose connection was lost. A spare that takes over after
/// this is still in time for the rule of absence.
const TIME_TO_RECONNECT: Duration = Duration::from_secs(3);
/// The same after an outage, which leaves every copy trying at long intervals.
const TIME_TO_RETURN: Duration = Duration::from_secs(10);

impl Lobbies {
    pub(crate) async fn hold_seat(
        &self,
        id: &LobbyId,
        player: &PlayerId,
        copy: &str,
    ) -> Result<()> {
        let is_plain = copy.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        if !is_plain || !(1..=LONGEST_NAME).contains(&copy.len()) {
            refuse!(Invalid, "`copy` must be 1 to {LONGEST_NAME} letters, digits or hyphens.");
        }
        let mut db = self.services.store.read_for_play().await?;
        let Some((holder, held_at)) = queries::seat_holder(&mut db, id, player).await? else {
            refuse!(NotAPlayer, "You are not a player in this lobby. Join it first.");
        };
        drop(db);

        let is_free =
            holder.as_deref() == Some(copy) || self.is_vacant(id, player, held_at).await?;
        // It is written only if no other copy has asked since it was read.
        let take = async {
            let mut db = self.services.store.write().await?;
            queries::set_seat_holder(&mut db, id, player, copy, held_at).await
        };
        if !is_free || !take.await? {
            refuse!(Conflict, "Another copy of this bot is playing in this lobby.");
        }
        Ok(())
    }

    async fn is_vacant(
        &self,
        id: &LobbyId,
        player: &PlayerId,
        held_at: Option<Timestamp>,
    ) -> Result<bool> {
        let whereabouts = self.services.presence.of_player(id, player).await?;
        if whereabouts.connected_at.is_some() {
            return Ok(false);
        }
        let Some(held_at) = held_at else { return Ok(true) };
        let last_seen_at = held_at.max(whereabouts.dropped_at.unwrap_or_default());
        let outage = self.services.health.outages().last_ended_at;
        let kept_until = match last_seen_at < outage {
            true => outage + TIME_TO_RETURN,
            false => last_seen_at + TIME_TO_RECONNECT,
        };
        Ok(kept_until <= Timestamp::now())
    }
}
