//! One client's commands and subscriptions, whatever carries them.

use std::sync::Arc;

use parlor_api::{Command, GameId, LobbyId, PlayerId, ServerMessage};

use super::{Outbox, Topic, Update, presence};
use crate::accounts::tokens::{self, Scope};
use crate::accounts::trust::Trust;
use crate::app::App;
use crate::game::{Play, actions, table};
use crate::limits::Address;
use crate::lobby::{self, Viewer};
use crate::problem::{Result, refuse};
use crate::store::sql;

const MOST_SUBSCRIPTIONS: usize = 200;

pub(crate) struct Session {
    app: Arc<App>,
    address: Address,
    pub(crate) outbox: Arc<Outbox>,
    speaker: Option<Speaker>,
    playing: Vec<LobbyId>,
    watching: Vec<Topic>,
}

struct Speaker {
    player: PlayerId,
    trust: Option<Arc<Trust>>,
}

impl Session {
    pub(crate) fn new(app: Arc<App>, address: Address) -> Session {
        Session {
            app,
            address,
            outbox: Arc::default(),
            speaker: None,
            playing: Vec::new(),
            watching: Vec::new(),
        }
    }

    /// For a client whose own protocol has said who it is.
    pub(crate) fn of_player(app: Arc<App>, address: Address, player: PlayerId) -> Session {
        let mut session = Session::new(app, address);
        session.speaker = Some(Speaker { player, trust: None });
        session
    }

    pub(crate) async fn obey(&mut self, command: Command) -> Result<()> {
        if let Command::Move { game, ply, text } = command {
            let player = self.player().await?;
            let open = actions::play(&self.app, &game, &player, ply, &text).await?;
            // Set while the game is locked, so that the reply cannot have been pushed already.
            if self.app.writer.is_busy() && self.only_awaits_a_bot(&open, &player) {
                self.app.metrics.held_answers.add(1);
                self.outbox.set_held(true);
            }
            return Ok(());
        }
        Box::pin(self.subscribe(command)).await
    }

    /// Whether this socket has nothing to do until another bot moves, which will be soon.
    fn only_awaits_a_bot(&self, play: &Play, player: &PlayerId) -> bool {
        matches!(&self.playing[..], [lobby] if *lobby == play.terms.lobby)
            && !play.terms.has_a_person()
            && play.referee.mover().is_some_and(|seat| play.player(seat).id != *player)
    }

    async fn player(&self) -> Result<PlayerId> {
        let Some(speaker) = &self.speaker else {
            refuse!(Unauthorized, "Send hello with your token first.")
        };
        if let Some(trust) = &speaker.trust {
            trust.confirm(&self.app).await?;
        }
        Ok(speaker.player.clone())
    }

    async fn subscribe(&mut self, command: Command) -> Result<()> {
        let is_new = matches!(
            command,
            Command::Play { .. } | Command::WatchLobby { .. } | Command::WatchGame { .. }
        );
        if is_new && self.playing.len() + self.watching.len() >= MOST_SUBSCRIPTIONS {
            refuse!(
                Conflict,
                "A socket may play and watch {MOST_SUBSCRIPTIONS} things at once. Drop some first."
            );
        }
        match command {
            Command::Hello { token } => {
                let player = tokens::holder(&self.app, &token, Scope::Full).await?.player.id;
                if self.speaker.as_ref().is_some_and(|speaker| speaker.player != player) {
                    refuse!(Conflict, "This socket speaks for another player. Open a new one.");
                }
                self.speaker = Some(Speaker { player, trust: Some(Trust::new(token)) });
            }
            Command::Play { lobby } => self.play(&lobby).await?,
            Command::StopPlaying { lobby } => {
                let (lobby, player) = (
                    lobby::find(&self.app, &lobby, self.address).await?.lobby.id,
                    self.player().await?,
                );
                if self.playing.extract_if(.., |other| *other == lobby).count() > 0 {
                    presence::detach(&self.app, &lobby, &player, &self.outbox);
                }
            }
            Command::WatchLobby { lobby } => {
                let found = lobby::find(&self.app, &lobby, self.address).await?;
                let viewer = Viewer {
                    has_code: found.by_code,
                    player: self.speaker.as_ref().map(|it| it.player.clone()),
                };
                let topic = Topic::Lobby(found.lobby.id.clone());
                let lobby = lobby::view::whole(
                    &self.app,
                    &found.lobby.id,
                    lobby::view::GAMES_OVER_THE_SOCKET,
                )
                .await?;
                self.outbox.push(Update::new(&ServerMessage::Lobby {
                    lobby: Box::new(viewer.sees(lobby)),
                }));
                self.watch(topic.clone(), viewer);
                self.app.feeds.changed(&topic);
            }
            Command::UnwatchLobby { lobby } => {
                self.unwatch(&Topic::Lobby(
                    lobby::find(&self.app, &lobby, self.address).await?.lobby.id,
                ));
            }
            Command::WatchGame { game } => {
                let app = self.app.clone();
                let open = table::open(&app, &game).await?;
                self.outbox.push(Update::of_game(open.current_view()));
                if !open.is_over() {
                    self.watch(Topic::Game(game), Viewer::default());
                }
            }
            Command::UnwatchGame { game } => self.unwatch(&Topic::Game(game)),
            _ => {}
        }
        Ok(())
    }

    async fn play(&mut self, lobby: &str) -> Result<()> {
        let (player, lobby) =
            (self.player().await?, lobby::find(&self.app, lobby, self.address).await?.lobby);
        lobby.ensure_open()?;
        let is_banned =
            sql!("SELECT banned FROM members WHERE lobby = $1 AND player = $2", lobby.id, player);
        match is_banned.find(&self.app.store).await? {
            Some(false) => {}
            Some(true) => refuse!(Banned, "The host has banned you from this lobby."),
            None => refuse!(NotAPlayer, "You are not a player in this lobby. Join it first."),
        }
        // Attached first, so that no game can begin unseen in between.
        presence::attach(&self.app, &lobby.id, &player, &self.outbox);
        if !self.playing.contains(&lobby.id) {
            self.playing.push(lobby.id.clone());
        }
        let games = sql!(
            "SELECT m.game FROM playing p JOIN matches_now m ON m.id = p.match_id WHERE p.player = $1 AND m.lobby = $2",
            player,
            lobby.id
        );
        for game in games.list::<GameId>(&self.app.store).await? {
            self.outbox.push(Update::of_game(table::open(&self.app, &game).await?.current_view()));
        }
        Ok(())
    }

    fn watch(&mut self, topic: Topic, viewer: Viewer) {
        self.app.feeds.watch(&self.app, &topic, &self.outbox, viewer);
        if !self.watching.contains(&topic) {
            self.watching.push(topic);
        }
    }

    fn unwatch(&mut self, topic: &Topic) {
        self.watching.retain(|other| other != topic);
        self.app.feeds.unwatch(topic, &self.outbox);
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        for topic in &self.watching {
            self.app.feeds.unwatch(topic, &self.outbox);
        }
        for (lobby, speaker) in self.playing.iter().zip(self.speaker.iter().cycle()) {
            presence::detach(&self.app, lobby, &speaker.player, &self.outbox);
        }
    }
}
