//! Lobbies, and the matches and tournaments that are started in them.

mod access;
mod advance;
mod contest;
mod contest_view;
mod earlier;
mod exhibition;
mod handover;
mod hosting;
mod leaving;
mod locked;
mod match_cache;
mod members;
pub(crate) mod moderation;
mod own;
pub(crate) mod queries;
mod quick;
mod records;
mod rematch;
mod rows;
mod seat_holder;
mod settings;
mod spreadsheets;
mod stake;
mod start;
mod stats;
mod steering;
mod view;

use std::sync::Arc;

pub(crate) use access::{FoundLobby, Viewer};
use advance::Advancing;
pub(crate) use advance::end_matches;
pub(crate) use exhibition::insert_exhibition;
pub(crate) use leaving::Removal;
use match_cache::MatchCache;
pub(crate) use members::JoinByName;
use parlor_api::{LobbyId, PlayerId};
pub(crate) use steering::Steer;
pub(crate) use view::{LobbyView, Medium};

use crate::config::Site;
use crate::game::Games;
use crate::health::Health;
use crate::limits::Limits;
use crate::presence::Presence;
use crate::reads::SharedReads;
use crate::scripts::Scripts;
use crate::store::Store;
use crate::tasks::Tasks;

/// It must not block.
pub(crate) trait LobbyListener: Send + Sync {
    /// This node has committed a change to the lobby.
    fn lobby_changed(&self, lobby: &LobbyId);

    /// The lobby's contest has taken its steps, so a player who was removed, or whose lobby was
    /// finished, has no game left there.
    fn lobby_advanced(&self, lobby: &LobbyId);

    /// This node has committed something there that the player should hear of, wherever they are.
    fn news_for(&self, lobby: &LobbyId, player: &PlayerId);
}

/// What lobbies need from the rest of the server.
pub(crate) struct LobbyServices {
    pub(crate) store: Store,
    pub(crate) games: Arc<Games>,
    pub(crate) presence: Arc<Presence>,
    pub(crate) health: Arc<Health>,
    pub(crate) limits: Arc<Limits>,
    pub(crate) tasks: Tasks,
    pub(crate) site: Site,
    pub(crate) scripts: Arc<Scripts>,
    pub(crate) listener: Arc<dyn LobbyListener>,
}

pub(crate) struct Lobbies {
    services: LobbyServices,
    advancing: Advancing,
    match_cache: MatchCache,
    views: SharedReads<(LobbyId, Medium), Arc<LobbyView>>,
}

impl Lobbies {
    pub(crate) fn new(services: LobbyServices) -> Lobbies {
        Lobbies {
            services,
            advancing: Advancing::default(),
            match_cache: MatchCache::default(),
            views: SharedReads::new(view::THREADS, view::MOST_WAITING),
        }
    }
}
