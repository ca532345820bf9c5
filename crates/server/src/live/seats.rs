//! The sockets on which players' games reach them.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_api::{LobbyId, PlayerId, ServerMessage};

use super::outbox::{GameUpdates, Outbox, Update};
use crate::game::LockedGame;
use crate::presence::{EVERYWHERE, Presence};

type SocketsByPlayer = HashMap<PlayerId, Vec<Arc<Outbox>>>;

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
        outbox: &Arc<Outbox>,
    ) {
        let mut lobbies = self.0.lock();
        let sockets = lobbies.entry(lobby.clone()).or_default().entry(player.clone()).or_default();
        sockets.retain(|other| !Arc::ptr_eq(other, outbox));
        // Nearly everyone has one, and a first push would make room for four.
        sockets.reserve_exact(1);
        sockets.push(outbox.clone());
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
        sockets.retain(|other| !Arc::ptr_eq(other, outbox));
        if sockets.is_empty() {
            players.remove(player);
            presence.note_dropped(lobby, player);
        }
        if players.is_empty() {
            lobbies.remove(lobby);
        }
    }

    /// Sends a game to the sockets of its players.
    pub(crate) fn deliver(&self, game: &LockedGame) {
        let mut outboxes: Vec<(&PlayerId, Arc<Outbox>)> = Vec::new();
        let lobbies = self.0.lock();
        for players in
            [&game.config.lobby, &EVERYWHERE].into_iter().filter_map(|it| lobbies.get(it))
        {
            for (_, player) in game.config.visitors() {
                for outbox in players.get(&player.id).into_iter().flatten() {
                    // A socket may both follow and play.
                    if !outboxes.iter().any(|(_, other)| Arc::ptr_eq(other, outbox)) {
                        outboxes.push((&player.id, outbox.clone()));
                    }
                }
            }
        }
        drop(lobbies);
        if outboxes.is_empty() {
            return;
        }
        let updates = GameUpdates::of(game);
        for (player, outbox) in outboxes {
            outbox.push(updates.for_reader(Some(player)));
        }
    }

    pub(crate) fn deliver_news(&self, lobby: &LobbyId, player: &PlayerId) {
        for outbox in self.outboxes_of(&EVERYWHERE, player) {
            outbox.push(Update::new(&ServerMessage::LobbyNews { lobby: lobby.clone() }));
        }
    }

    /// The players who follow through this node.
    pub(crate) fn followers(&self) -> Vec<PlayerId> {
        self.0.lock().get(&EVERYWHERE).into_iter().flat_map(HashMap::keys).cloned().collect()
    }

    pub(crate) fn has_a_follower_among(&self, players: &[PlayerId]) -> bool {
        let lobbies = self.0.lock();
        lobbies.get(&EVERYWHERE).is_some_and(|all| players.iter().any(|it| all.contains_key(it)))
    }

    /// The lobbies in which someone plays through this node.
    pub(crate) fn lobbies(&self) -> Vec<LobbyId> {
        self.0.lock().keys().filter(|&lobby| *lobby != *EVERYWHERE).cloned().collect()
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
        sockets.cloned().unwrap_or_default()
    }

    /// Wherever the player plays, through any socket.
    pub(super) fn lobbies_of(&self, player: &PlayerId) -> Vec<LobbyId> {
        let lobbies = self.0.lock();
        let theirs = lobbies.iter().filter(|(_, players)| players.contains_key(player));
        theirs.map(|(lobby, _)| lobby.clone()).collect()
    }
}
