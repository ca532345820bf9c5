//! The one listener, by which what happens in a layer reaches the layers above it.

use std::collections::HashSet;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use parlor_api::{GameId, Kind, LobbyId, PlayerId};
use parlor_rules::RulesError;

use crate::cluster::{ChangeNotice, NoticeQueue};
use crate::game::{Ending, GameListener, GameState, LockedGame, Origin, Sequel};
use crate::live::{Feeds, Seats, Topic};
use crate::lobby::{self, LobbyListener};
use crate::presence::PresenceListener;
use crate::results;
use crate::store::{self, Db};
use crate::tasks::WorkQueue;

/// It holds only registries and queues, which need no service, so it can be made before them all.
#[derive(Default)]
pub(super) struct Listener {
    pub(super) seats: Arc<Seats>,
    pub(super) feeds: Arc<Feeds>,
    /// None when there can be no other node.
    pub(super) notices: Option<Arc<NoticeQueue>>,
    /// The lobbies in which a match has ended.
    pub(super) to_advance: WorkQueue<LobbyId>,
    /// The lobbies in which someone may have lost their place.
    pub(super) to_unseat: WorkQueue<LobbyId>,
    /// The players who have come to the site, or gone from it.
    pub(super) to_show: WorkQueue<PlayerId>,
}

impl Listener {
    fn tell_other_nodes(&self, notice: impl FnOnce() -> ChangeNotice) {
        if let Some(notices) = &self.notices {
            notices.push(notice());
        }
    }
}

impl GameListener for Listener {
    fn game_changed(&self, game: &LockedGame, origin: Origin) {
        self.seats.deliver(game);
        self.feeds.changed(&Topic::Game(game.id.clone()));
        if origin == Origin::ThisNode {
            self.tell_other_nodes(|| {
                let people = game.config.players.iter().filter(|player| player.kind == Kind::Human);
                let people = people.map(|player| player.id.clone()).collect();
                ChangeNotice::Game(game.config.lobby.clone(), game.id.clone(), people)
            });
        }
    }

    fn game_ended(&self, game: &GameState) {
        self.lobby_changed(&game.config.lobby);
        if game.next.is_none() {
            self.to_advance.push(game.config.lobby.clone());
        }
    }
}

impl LobbyListener for Listener {
    fn lobby_changed(&self, lobby: &LobbyId) {
        self.feeds.changed(&Topic::Lobby(lobby.clone()));
        self.tell_other_nodes(|| ChangeNotice::Lobby(lobby.clone()));
    }

    fn lobby_advanced(&self, lobby: &LobbyId) {
        self.to_unseat.push(lobby.clone());
    }

    fn news_for(&self, lobby: &LobbyId, player: &PlayerId) {
        self.seats.deliver_news(lobby, player);
        self.tell_other_nodes(|| ChangeNotice::News(lobby.clone(), player.clone()));
    }
}

impl PresenceListener for Listener {
    fn follower_changed(&self, player: &PlayerId) {
        self.to_show.push(player.clone());
    }

    fn presence_changed(&self, lobby: &LobbyId) {
        self.feeds.changed(&Topic::Lobby(lobby.clone()));
    }

    fn presence_shared(&self, lobby: &LobbyId) {
        self.tell_other_nodes(|| ChangeNotice::Lobby(lobby.clone()));
    }
}

impl Sequel for Listener {
    fn next_game(&self, ending: &Ending) -> Result<Option<GameState>, RulesError> {
        results::next_game(ending)
    }

    fn write<'a>(
        &'a self,
        db: &'a mut Db,
        endings: &'a [&'a Ending],
    ) -> BoxFuture<'a, store::Result<HashSet<GameId>>> {
        // Every transaction locks contests before players' rows.
        Box::pin(async {
            lobby::end_matches(db, endings).await?;
            results::record(db, endings).await
        })
    }
}
