//! The sockets that speak for a player, so that each can be told when it no longer may.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_api::PlayerId;

use super::outbox::Outbox;
use crate::accounts::CheckedToken;

#[derive(Clone)]
pub(super) struct Speaker {
    pub(super) outbox: Arc<Outbox>,
    /// None for a client whose own protocol has said who it is.
    pub(super) token: Option<Arc<CheckedToken>>,
}

/// No list in it is ever empty.
#[derive(Default)]
pub(crate) struct Speakers(Mutex<HashMap<PlayerId, Vec<Speaker>>>);

impl Speakers {
    /// In place of the same socket with an earlier token.
    pub(super) fn add(&self, player: &PlayerId, speaker: Speaker) {
        let mut players = self.0.lock();
        let speakers = players.entry(player.clone()).or_default();
        speakers.retain(|other| !Arc::ptr_eq(&other.outbox, &speaker.outbox));
        // Nearly everyone has one, and a first push would make room for four.
        speakers.reserve_exact(1);
        speakers.push(speaker);
    }

    pub(super) fn remove(&self, player: &PlayerId, outbox: &Arc<Outbox>) {
        let mut players = self.0.lock();
        let Some(speakers) = players.get_mut(player) else { return };
        speakers.retain(|other| !Arc::ptr_eq(&other.outbox, outbox));
        if speakers.is_empty() {
            players.remove(player);
        }
    }

    pub(super) fn of(&self, player: &PlayerId) -> Vec<Speaker> {
        self.0.lock().get(player).cloned().unwrap_or_default()
    }
}
