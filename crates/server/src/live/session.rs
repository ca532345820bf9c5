//! One client's commands and subscriptions, whatever carries them.

use std::sync::Arc;

use parlor_api::{Command, GameId, LobbyId, PlayerId};

use super::Hub;
use super::feeds::Watcher;
use super::outbox::{Outbox, Topic, Update};
use super::speakers::Speaker;
use crate::accounts::{CheckedToken, Scope};
use crate::game::GameState;
use crate::limits::{Address, Limit};
use crate::lobby::{FoundLobby, Medium, Viewer};
use crate::presence::EVERYWHERE;
use crate::problem::{Result, refuse};

/// A tournament's page watches every board in play.
const MOST_SUBSCRIPTIONS: usize = 200;

pub(crate) struct Session {
    hub: Arc<Hub>,
    address: Address,
    pub(crate) outbox: Arc<Outbox>,
    identity: Option<Identity>,
    playing: Vec<LobbyId>,
    watching: Vec<Topic>,
}

struct Identity {
    player: PlayerId,
    /// None for a client whose own protocol has said who it is.
    token: Option<Arc<CheckedToken>>,
}

impl Session {
    pub(crate) fn new(hub: Arc<Hub>, address: Address) -> Session {
        Session {
            hub,
            address,
            outbox: Arc::default(),
            identity: None,
            playing: Vec::new(),
            watching: Vec::new(),
        }
    }

    /// For a client whose own protocol has said who it is.
    pub(crate) fn of_player(hub: Arc<Hub>, address: Address, player: PlayerId) -> Session {
        let mut session = Session::new(hub, address);
        session.speak_for(player, None);
        session
    }

    fn speak_for(&mut self, player: PlayerId, token: Option<Arc<CheckedToken>>) {
        self.hub
            .speakers
            .add(&player, Speaker { outbox: self.outbox.clone(), token: token.clone() });
        self.identity = Some(Identity { player, token });
    }

    pub(crate) async fn handle(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Move { game, ply, text } => {
                self.hub.health.attend(self.make_move(&game, ply, &text)).await
            }
            // Boxed, so that a move's future need not have room for these.
            other => Box::pin(self.handle_other(other)).await,
        }
    }

    async fn make_move(&self, game: &GameId, ply: usize, text: &str) -> Result<()> {
        let player = self.player().await?;
        let game = self.hub.games.play(game, player, ply, text).await?;
        // Held while the game is locked, so that the reply cannot have been pushed already.
        if self.hub.games.is_busy() && self.only_awaits_a_bot(&game, player) {
            self.hub.metrics.held_answers.inc();
            self.outbox.hold();
        }
        Ok(())
    }

    /// Whether this socket has nothing to do until another bot moves, which will be soon.
    fn only_awaits_a_bot(&self, game: &GameState, player: &PlayerId) -> bool {
        let plays_only_here = matches!(&self.playing[..], [lobby] if *lobby == game.config.lobby);
        let is_anothers_turn = game.mover().is_some_and(|seat| game.player(seat).id != *player);
        plays_only_here && is_anothers_turn && !game.config.has_a_person()
    }

    fn reader(&self) -> Option<&PlayerId> {
        self.identity.as_ref().map(|identity| &identity.player)
    }

    async fn player(&self) -> Result<&PlayerId> {
        let Some(identity) = &self.identity else {
            refuse!(Unauthorized, "Send hello with your token first.")
        };
        if let Some(token) = &identity.token {
            self.hub.accounts.ensure_still_good(token).await?;
        }
        Ok(&identity.player)
    }

    #[tracing::instrument(name = "command", level = "error", skip_all, fields(lobby))]
    async fn handle_other(&mut self, command: Command) -> Result<()> {
        self.hub.limits.spend(Limit::Requests, self.address)?;
        let health = self.hub.health.clone();
        match command {
            // A player who comes back is shown nothing until these are done.
            Command::Hello { token } => health.attend(self.hello(token)).await?,
            Command::Play { lobby } => health.attend(self.play(&lobby)).await?,
            Command::Follow => health.attend(self.follow()).await?,
            Command::StopPlaying { lobby } => self.stop_playing(&lobby).await?,
            Command::WatchLobby { lobby } => self.watch_lobby(&lobby).await?,
            Command::UnwatchLobby { lobby } => {
                let found = self.find(&lobby).await?;
                self.unwatch(&Topic::Lobby(found.lobby.id));
            }
            Command::WatchGame { game } => self.watch_game(game).await?,
            Command::UnwatchGame { game } => self.unwatch(&Topic::Game(game)),
            _ => {}
        }
        Ok(())
    }

    async fn find(&self, code_or_id: &str) -> Result<FoundLobby> {
        self.hub.lobbies.find(code_or_id, self.address).await
    }

    fn ensure_room(&mut self) -> Result<()> {
        self.forget_ended_subscriptions();
        if self.playing.len() + self.watching.len() >= MOST_SUBSCRIPTIONS {
            refuse!(
                Conflict,
                "A socket may play and watch {MOST_SUBSCRIPTIONS} things at once. Drop some first."
            );
        }
        Ok(())
    }

    /// The server itself ends a `play` when it unseats the player, and a watch when its game is over.
    fn forget_ended_subscriptions(&mut self) {
        let Session { hub, outbox, identity, playing, watching, .. } = self;
        watching.retain(|topic| hub.feeds.has_watcher(topic, outbox));
        if let Some(Identity { player, .. }) = identity {
            let is_ours = |other: &Arc<Outbox>| Arc::ptr_eq(other, outbox);
            playing.retain(|lobby| hub.seats.outboxes_of(lobby, player).iter().any(is_ours));
        }
    }

    async fn hello(&mut self, token: String) -> Result<()> {
        let player = self.hub.accounts.authenticate(&token, Scope::Full).await?.player.id;
        if self.identity.as_ref().is_some_and(|identity| identity.player != player) {
            refuse!(Conflict, "This socket speaks for another player. Open a new one.");
        }
        self.speak_for(player, Some(CheckedToken::new(token)));
        Ok(())
    }

    async fn play(&mut self, code_or_id: &str) -> Result<()> {
        self.ensure_room()?;
        let player = self.player().await?.clone();
        let lobby = self.find(code_or_id).await?.lobby;
        self.hub.lobbies.ensure_may_play(&lobby, &player).await?;
        self.attach(&lobby.id, &player);
        self.send_games(self.hub.lobbies.games_of(&lobby.id, &player).await?).await
    }

    async fn follow(&mut self) -> Result<()> {
        self.ensure_room()?;
        let player = self.player().await?.clone();
        self.attach(&EVERYWHERE, &player);
        self.send_games(self.hub.lobbies.latest_games_of(&player).await?).await
    }

    /// It comes before their games are read, so that none can begin unseen in between.
    fn attach(&mut self, lobby: &LobbyId, player: &PlayerId) {
        self.hub.seats.attach(&self.hub.presence, lobby, player, &self.outbox);
        if !self.playing.contains(lobby) {
            self.playing.push(lobby.clone());
        }
    }

    async fn send_games(&self, games: Vec<GameId>) -> Result<()> {
        for game in games {
            let game = self.hub.games.lock(&game).await?;
            self.outbox.push(Update::of_game(&game, game.audience(self.reader())));
        }
        Ok(())
    }

    async fn stop_playing(&mut self, code_or_id: &str) -> Result<()> {
        let lobby = self.find(code_or_id).await?.lobby.id;
        let player = self.player().await?;
        self.hub.seats.detach(&self.hub.presence, &lobby, player, &self.outbox);
        self.playing.retain(|other| *other != lobby);
        Ok(())
    }

    async fn watch_lobby(&mut self, code_or_id: &str) -> Result<()> {
        self.ensure_room()?;
        let found = self.find(code_or_id).await?;
        let viewer = found.viewer(self.player().await.ok());
        let request = self.hub.lobbies.view(found.id(), Medium::Socket);
        // Commands are answered in order, so meanwhile this socket's moves lie unread.
        let is_playing = !self.playing.is_empty();
        let view =
            if is_playing { self.hub.health.attend(request).await? } else { request.await? };
        let update = Update::of_lobby(found.id(), &view, &viewer);
        let topic = Topic::Lobby(found.lobby.id);
        self.watch(&topic, viewer, update);
        // It may have changed since that view was read.
        self.hub.feeds.changed(&topic);
        Ok(())
    }

    async fn watch_game(&mut self, id: GameId) -> Result<()> {
        self.ensure_room()?;
        // A token that has ended since its `hello` shows no seat's view.
        let reader = self.player().await.ok().cloned();
        let games = self.hub.games.clone();
        let game = games.lock(&id).await?;
        let update = Update::of_game(&game, game.audience(reader.as_ref()));
        if game.is_over() {
            self.outbox.push(update);
        } else {
            let player = reader.filter(|player| game.seat_of(player).is_some());
            self.watch(&Topic::Game(id), Viewer { has_code: false, player }, update);
        }
        Ok(())
    }

    /// Sends the first view, and has the topic's feed send the rest.
    fn watch(&mut self, topic: &Topic, viewer: Viewer, first_view: Update) {
        let watcher = Watcher {
            outbox: self.outbox.clone(),
            viewer,
            first_view: Some(first_view.text.clone()),
        };
        self.outbox.push(first_view);
        self.hub.watch(topic, watcher);
        if !self.watching.contains(topic) {
            self.watching.push(topic.clone());
        }
    }

    fn unwatch(&mut self, topic: &Topic) {
        self.watching.retain(|other| other != topic);
        self.hub.feeds.remove_watcher(topic, &self.outbox);
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        for topic in &self.watching {
            self.hub.feeds.remove_watcher(topic, &self.outbox);
        }
        let Some(Identity { player, .. }) = &self.identity else { return };
        self.hub.speakers.remove(player, &self.outbox);
        for lobby in &self.playing {
            self.hub.seats.detach(&self.hub.presence, lobby, player, &self.outbox);
        }
    }
}
