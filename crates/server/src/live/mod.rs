//! Open sockets: who plays and watches what through them, and what waits to be sent on each.

mod feeds;
mod outbox;
mod publisher;
mod seats;
mod session;
mod socket;

use std::collections::HashMap;
use std::sync::Arc;

pub(crate) use feeds::Feeds;
pub(crate) use outbox::{Outbox, Topic, Update};
use parking_lot::Mutex;
use parlor_api::{ErrorCode, GameId, LobbyId, ServerMessage};
pub(crate) use seats::Seats;
pub(crate) use session::Session;
pub(crate) use socket::{configure, socket_loop};

use crate::accounts::Accounts;
use crate::game::Games;
use crate::health::Health;
use crate::limits::Limits;
use crate::lobby::Lobbies;
use crate::metrics::Metrics;
use crate::presence::Presence;
use crate::problem::Result;
use crate::tasks::Tasks;
use crate::time::Timestamp;

/// What every socket shares.
pub(crate) struct Hub {
    pub(crate) seats: Arc<Seats>,
    pub(crate) feeds: Arc<Feeds>,
    pub(crate) health: Arc<Health>,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) games: Arc<Games>,
    pub(crate) lobbies: Arc<Lobbies>,
    pub(crate) presence: Arc<Presence>,
    pub(crate) limits: Arc<Limits>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) tasks: Tasks,
    /// How many watch each game through other nodes, as they last said.
    pub(crate) audiences_elsewhere: Mutex<HashMap<GameId, u32>>,
}

impl Hub {
    pub(crate) fn audience(&self, game: &GameId) -> u32 {
        self.feeds.audience(game) + self.audiences_elsewhere.lock().get(game).unwrap_or(&0)
    }

    /// Ends the `play` of each socket here whose token has ended since then, so that its player does
    /// not seem to be there.
    pub(crate) async fn unseat_the_revoked(&self, since: Timestamp) -> Result<()> {
        let players = self.accounts.revoked_since(since).await?;
        if players.is_empty() {
            return Ok(());
        }
        for (lobby, player, socket) in self.seats.sockets_of(&players) {
            let Some(token) = &socket.token else { continue };
            match self.accounts.check_again(token).await {
                Err(problem) if problem.code() == ErrorCode::Unauthorized => {
                    let refusal = ServerMessage::Error { id: None, error: problem.error };
                    socket.outbox.push(Update::new(&refusal));
                    self.seats.detach(&self.presence, &lobby, &player, &socket.outbox);
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    /// Ends the `play` of whoever here has lost their place in these lobbies, once their games
    /// have ended.
    pub(crate) async fn unseat_leavers(&self, lobbies: &[LobbyId]) -> Result<()> {
        let seated = self.seats.players_in(lobbies);
        if seated.is_empty() {
            return Ok(());
        }
        for (lobby, player, reason) in self.lobbies.leavers(&seated).await? {
            let update = Update::new(&ServerMessage::Unseated { lobby: lobby.clone(), reason });
            for outbox in self.seats.outboxes_of(&lobby, &player) {
                outbox.push(update.clone());
                self.seats.detach(&self.presence, &lobby, &player, &outbox);
            }
        }
        Ok(())
    }
}
