//! The sockets on which players' games reach them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_api::{LobbyId, PlayerId};

use super::outbox::{Outbox, Update};
use crate::accounts::CheckedToken;
use crate::game::LockedGame;
use crate::presence::Presence;

type SocketsByPlayer = HashMap<PlayerId, Vec<SeatedSocket>>;

#[derive(Clone)]
pub(super) struct SeatedSocket {
    pub(super) outbox: Arc<Outbox>,
    /// None for a client whose own protocol has said who it is.
    pub(super) token: Option<Arc<CheckedToken>>,
}

/// No map or list in it is ever empty.
#[derive(Default)]
pub(crate) struct Seats(Mutex<HashMap<LobbyId, SocketsByPlayer>>);

impl Seats {
    /// Presence is told under the lock, so that it hears of comings and goings in their order.
    pub(super) fn attach(
        &self,
        presence: &Presence,
        lobby: &LobbyId,
        player: &PlayerId,
        socket: SeatedSocket,
    ) {
        let mut lobbies = self.0.lock();
        let sockets = lobbies.entry(lobby.clone()).or_default().entry(player.clone()).or_default();
        sockets.retain(|other| !Arc::ptr_eq(&other.outbox, &socket.outbox));
        // Nearly everyone has one, and a first push would make room for four.
        sockets.reserve_exact(1);
        sockets.push(socket);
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
        let Some(sockets) = players.get_mut(player) else { return };
        sockets.retain(|other| !Arc::ptr_eq(&other.outbox, outbox));
        if sockets.is_empty() {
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
                let sockets = players.get(&player.id).into_iter().flatten();
                outboxes.extend(sockets.map(|socket| socket.outbox.clone()));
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
        let sockets = lobbies.get(lobby).and_then(|players| players.get(player));
        sockets.into_iter().flatten().map(|socket| socket.outbox.clone()).collect()
    }

    /// Wherever these players play.
    pub(super) fn sockets_of(
        &self,
        wanted: &HashSet<PlayerId>,
    ) -> Vec<(LobbyId, PlayerId, SeatedSocket)> {
        let mut found = Vec::new();
        for (lobby, players) in self.0.lock().iter() {
            for (player, sockets) in players.iter().filter(|(player, _)| wanted.contains(player)) {
                found.extend(sockets.iter().map(|it| (lobby.clone(), player.clone(), it.clone())));
            }
        }
        found
    }
}
