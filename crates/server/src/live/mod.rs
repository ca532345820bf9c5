//! Open sockets: who plays and watches what through them, and what waits to be sent on each.

mod feeds;
mod outbox;
mod publisher;
mod seats;
mod session;
mod socket;
mod speakers;

use std::collections::HashMap;
use std::sync::Arc;

pub(crate) use feeds::Feeds;
use outbox::Closing;
pub(crate) use outbox::{Outbox, Topic, Update};
use parking_lot::Mutex;
use parlor_api::{ErrorCode, GameId, LobbyId, PlayerId, ServerMessage};
pub(crate) use seats::Seats;
pub(crate) use session::Session;
pub(crate) use socket::{configure, socket_loop};
use speakers::{Speaker, Speakers};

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
    pub(crate) speakers: Speakers,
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

    /// Sees to the sockets here of each player who has had a token ended since then.
    pub(crate) async fn silence_the_revoked(&self, since: Timestamp) -> Result<()> {
        for player in self.accounts.revoked_since(since).await? {
            self.silence_if_revoked(&player).await?;
        }
        Ok(())
    }

    /// A socket whose token has ended is told so, and becomes a mere watcher. A banned player's is
    /// closed too.
    pub(crate) async fn silence_if_revoked(&self, player: &PlayerId) -> Result<()> {
        for Speaker { outbox, token } in self.speakers.of(player) {
            let check = match &token {
                Some(token) => self.accounts.check_again(token).await,
                None => self.accounts.ensure_not_banned(player).await,
            };
            let Err(problem) = check else { continue };
            if ![ErrorCode::Unauthorized, ErrorCode::Banned].contains(&problem.code()) {
                return Err(problem);
            }
            self.speakers.remove(player, &outbox);
            self.feeds.forget_player(&outbox);
            for lobby in self.seats.lobbies_of(player) {
                self.seats.detach(&self.presence, &lobby, player, &outbox);
            }
            let is_banned = problem.error.site_ban;
            outbox.push(Update::new(&ServerMessage::Error { id: None, error: problem.error }));
            if is_banned {
                outbox.close(Closing::Banned);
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
            // Someone banned through another node must not be told that the host removed them.
            self.silence_if_revoked(&player).await?;
            let update = Update::new(&ServerMessage::Unseated { lobby: lobby.clone(), reason });
            for outbox in self.seats.outboxes_of(&lobby, &player) {
                outbox.push(update.clone());
                self.seats.detach(&self.presence, &lobby, &player, &outbox);
            }
        }
        Ok(())
    }
}
