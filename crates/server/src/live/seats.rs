//! The sockets on which players' games reach them.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_api::{LobbyId, PlayerId};

use super::outbox::{Outbox, Update};
use crate::game::LockedGame;
use crate::presence::Presence;

type OutboxesByPlayer = HashMap<PlayerId, Vec<Arc<Outbox>>>;

/// No map or list in it is ever empty.
#[derive(Default)]
pub(crate) struct Seats(Mutex<HashMap<LobbyId, OutboxesByPlayer>>);

impl Seats {
    /// Presence is told under the lock, so that it hears of comings and goings in their order.
    pub(super) fn attach(
        &self,
        presence: &Presence,
        lobby: &LobbyId,
        player: &PlayerId,
        outbox: &Arc<Outbox>,
    ) {
        let mut lobbies = self.0.lock();
        let outboxes = lobbies.entry(lobby.clone()).or_default().entry(player.clone()).or_default();
        outboxes.retain(|other| !Arc::ptr_eq(other, outbox));
        outboxes.push(outbox.clone());
        presence.note_connected(lobby, player);
    }

    pub(super) fn detach(
        &self,
        presence: &Presence,
        lobby: &LobbyId,
        player: &PlayerId,
        outbox: &Arc<Outbox>,
    ) {
        let mut lobbies = self.0.lock();
        let Some(players) = lobbies.get_mut(lobby) else { return };
        let Some(outboxes) = players.get_mut(player) else { return };
        outboxes.retain(|other| !Arc::ptr_eq(other, outbox));
        if outboxes.is_empty() {
            players.remove(player);
            presence.note_dropped(lobby, player);
        }
        if players.is_empty() {
            lobbies.remove(lobby);
        }
    }

    /// Sends a game to the sockets of its players, serialised once for all of them.
    pub(crate) fn deliver(&self, game: &LockedGame) {
        let mut outboxes = Vec::new();
        if let Some(players) = self.0.lock().get(&game.config.lobby) {
            for (_, player) in game.config.visitors() {
                outboxes.extend(players.get(&player.id).into_iter().flatten().cloned());
            }
        }
        if outboxes.is_empty() {
            return;
        }
        let update = Update::of_game(game);
        for outbox in outboxes {
            outbox.push(update.clone());
        }
    }

    /// The lobbies in which someone plays through this node.
    pub(crate) fn lobbies(&self) -> Vec<LobbyId> {
        self.0.lock().keys().cloned().collect()
    }

    pub(crate) fn has_lobby(&self, lobby: &LobbyId) -> bool {
        self.0.lock().contains_key(lobby)
    }

    pub(super) fn players_in(&self, wanted: &[LobbyId]) -> Vec<(LobbyId, PlayerId)> {
        let lobbies = self.0.lock();
        let mut seated = Vec::new();
        for (lobby, players) in wanted.iter().filter_map(|lobby| lobbies.get_key_value(lobby)) {
            seated.extend(players.keys().map(|player| (lobby.clone(), player.clone())));
        }
        seated
    }

    pub(super) fn outboxes_of(&self, lobby: &LobbyId, player: &PlayerId) -> Vec<Arc<Outbox>> {
        let lobbies = self.0.lock();
        lobbies.get(lobby).and_then(|players| players.get(player)).cloned().unwrap_or_default()
    }
}
