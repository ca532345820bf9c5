//! What is known of one player at one lobby.

use std::time::Duration;

use crate::time::Timestamp;

/// A client without a socket is present for this long after each request.
const PRESENCE_OF_A_POLL: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Whereabouts {
    /// Since when they have had a socket playing.
    pub(crate) connected_at: Option<Timestamp>,
    /// Whether such a socket is on this node.
    pub(crate) is_connected_here: bool,
    /// When their last socket closed.
    pub(crate) dropped_at: Option<Timestamp>,
    /// When they last made a request.
    pub(crate) polled_at: Option<Timestamp>,
}

impl Whereabouts {
    /// None while they are present. Someone who never came has been away since the epoch.
    pub(crate) fn away_since(self, now: Timestamp) -> Option<Timestamp> {
        if self.connected_at.is_some() {
            return None;
        }
        let since = match self.polled_at {
            // A request from before the socket closed says nothing about the time after.
            Some(polled_at) if self.polled_at > self.dropped_at => polled_at + PRESENCE_OF_A_POLL,
            _ => self.dropped_at.unwrap_or(Timestamp::EPOCH),
        };
        (since <= now).then_some(since)
    }

    pub(crate) fn is_away(self, now: Timestamp) -> bool {
        self.away_since(now).is_some()
    }

    pub(crate) fn was_seen_since(self, instant: Timestamp) -> bool {
        self.connected_at.is_some() || self.dropped_at.max(self.polled_at) >= Some(instant)
    }

    /// Adds what another node knows, or what is known of them at every lobby.
    pub(super) fn merge(&mut self, other: Whereabouts) {
        self.connected_at = self.connected_at.into_iter().chain(other.connected_at).min();
        self.is_connected_here |= other.is_connected_here;
        self.dropped_at = self.dropped_at.max(other.dropped_at);
        self.polled_at = self.polled_at.max(other.polled_at);
    }
}
