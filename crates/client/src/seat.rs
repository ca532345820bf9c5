//! A player's socket: a handle, and a task that connects again whenever it must.

use std::collections::VecDeque;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use parlor_api::{
    ClientMessage, Command, ErrorCode, Game, GameId, LobbyId, SeatHolder, ServerMessage, Unseated,
};
use parlor_rules::GameResult;
use serde_json::Value;
use tokio::net::TcpStream;
use tokio::sync::{mpsc, watch};
use tokio::time::{MissedTickBehavior, interval, timeout};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

use crate::http::root_cause;
use crate::patience::Patience;
use crate::{Client, Error, UnknownGame, newer, obstacle};

/// A server that is silent for two of these is taken to be lost.
const BETWEEN_PINGS: Duration = Duration::from_secs(4);
const BETWEEN_ASKING_FOR_THE_SEAT: Duration = Duration::from_secs(1);
const REMEMBERED_GAMES: usize = 16;
/// What the answers are told apart by.
const SEATING: u64 = 1;
const MOVING: u64 = 2;

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// What a [`Seat`] hears.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// A newer view of one of the player's games. None comes twice, and a game's result always comes.
    Game(Box<Game>),
    /// No more games will come.
    Unseated(Unseated),
    /// As [`Event::Game`], for a game whose ruleset or board this version does not know.
    UnknownGame(Box<UnknownGame>),
}

/// A player's place in a lobby. Dropping it closes the socket.
pub struct Seat {
    events: mpsc::Receiver<Result<Event, Error>>,
    latest_move: watch::Sender<Option<Command>>,
}

impl Seat {
    pub(crate) fn new(client: Client, lobby: LobbyId, holder: Option<SeatHolder>) -> Seat {
        let ((sender, events), (latest_move, moves)) = (mpsc::channel(256), watch::channel(None));
        let mut link = Link {
            client,
            lobby,
            holder,
            events: sender.clone(),
            moves,
            seen: VecDeque::new(),
            patience: Patience::default(),
        };
        tokio::spawn(async move {
            tokio::select! {
                last = link.run() => drop(sender.send(last).await),
                () = sender.closed() => {}
            }
        });
        Seat { events, latest_move }
    }

    /// Waits for the next event. An error or [`Event::Unseated`] is the last that the server sent.
    pub async fn next(&mut self) -> Result<Event, Error> {
        self.events.recv().await.unwrap_or(Ok(Event::Unseated(Unseated::Removed)))
    }

    /// Answers this view. The move is sent again until the server has it or the game has moved on.
    pub fn play(&self, game: &Game, text: &str) {
        let (game, ply) = (game.id.clone(), game.position.moves.len());
        self.latest_move.send_replace(Some(Command::Move { game, ply, text: text.into() }));
    }
}

struct Link {
    client: Client,
    lobby: LobbyId,
    holder: Option<SeatHolder>,
    events: mpsc::Sender<Result<Event, Error>>,
    moves: watch::Receiver<Option<Command>>,
    /// The latest games, each with its version and whether it is over.
    seen: VecDeque<(GameId, u32, bool)>,
    patience: Patience,
}

enum End {
    Lost(String),
    Last(Result<Event, Error>),
}

impl From<tungstenite::Error> for End {
    fn from(cause: tungstenite::Error) -> End {
        End::Lost(root_cause(&cause))
    }
}

fn unseated(reason: Unseated) -> End {
    End::Last(Ok(Event::Unseated(reason)))
}

async fn send(socket: &mut Socket, id: Option<u64>, command: Command) -> Result<(), End> {
    let text = serde_json::to_string(&ClientMessage::new(id, command)).unwrap_or_default();
    Ok(socket.send(Message::text(text)).await?)
}

impl Link {
    async fn run(&mut self) -> Result<Event, Error> {
        loop {
            self.stand_by().await;
            let Err(end) = self.converse().await;
            match end {
                End::Last(last) => return last,
                End::Lost(cause) if self.patience.is_first_failure() => {
                    (self.client.report)(&format!("Lost the server ({cause}). Connecting again."));
                }
                End::Lost(_) => {}
            }
            self.patience.pause().await;
        }
    }

    /// Waits while another copy has the seat. Any other refusal is passed over: an older server has
    /// no such route, and the socket will hear of whatever else is wrong.
    async fn stand_by(&self) {
        let Some(holder) = &self.holder else { return };
        let is_taken = || async {
            let answer = self.client.hold_seat(&self.lobby, holder).await;
            answer.is_err_and(|error| error.code() == Some(ErrorCode::Conflict))
        };
        if !is_taken().await {
            return;
        }
        (self.client.report)("Standing by, since another copy of this bot is playing.");
        tokio::time::sleep(BETWEEN_ASKING_FOR_THE_SEAT).await;
        while is_taken().await {
            tokio::time::sleep(BETWEEN_ASKING_FOR_THE_SEAT).await;
        }
        (self.client.report)("Taking over, since the other copy has gone.");
    }

    async fn connect(&mut self) -> Result<Socket, End> {
        let url = format!("{}/api/v1/ws", self.client.url.replacen("http", "ws", 1));
        let config = WebSocketConfig::default().read_buffer_size(8192);
        let connecting = timeout(
            2 * BETWEEN_PINGS,
            tokio_tungstenite::connect_async_with_config(url, Some(config), true),
        );
        let connected = connecting.await.map_err(|_| End::Lost("no answer".into()))?;
        let (mut socket, _) = connected.map_err(|cause| self.failed_to_connect(cause))?;
        send(
            &mut socket,
            Some(SEATING),
            Command::Hello { token: self.client.token.clone().unwrap_or_default() },
        )
        .await?;
        // It may have ended meanwhile, and `play` tells only of games in play.
        for (game, ..) in self.seen.iter().filter(|&&(.., is_over)| !is_over) {
            send(&mut socket, None, Command::WatchGame { game: game.clone() }).await?;
            send(&mut socket, None, Command::UnwatchGame { game: game.clone() }).await?;
        }
        send(&mut socket, Some(SEATING), Command::Play { lobby: self.lobby.to_string() }).await?;
        self.moves.mark_changed();
        Ok(socket)
    }

    fn failed_to_connect(&self, cause: tungstenite::Error) -> End {
        let server = &self.client.url;
        let lasting = match &cause {
            tungstenite::Error::Http(answer) => {
                obstacle::redirect(server, answer.status(), answer.headers())
            }
            other => obstacle::bad_certificate(server, other),
        };
        match lasting {
            Some(error) => End::Last(Err(error)),
            None => cause.into(),
        }
    }

    async fn converse(&mut self) -> Result<std::convert::Infallible, End> {
        let (mut socket, mut pings, mut silences) =
            (self.connect().await?, interval(BETWEEN_PINGS), 0);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                biased;
                Ok(()) = self.moves.changed() => {
                    let latest = self.moves.borrow_and_update().clone();
                    if let Some(command) = latest {
                        send(&mut socket, Some(MOVING), command).await?;
                    }
                }
                frame = socket.next() => {
                    silences = 0;
                    match frame.transpose()? {
                        Some(Message::Text(text)) => self.hear(&text).await?,
                        Some(Message::Close(_)) | None => return Err(End::Lost("it closed the connection".into())),
                        Some(_) => {}
                    }
                }
                _ = pings.tick() => {
                    silences += 1;
                    match silences {
                        1 => {}
                        2 => send(&mut socket, None, Command::Ping).await?,
                        _ => return Err(End::Lost("it has gone silent".into())),
                    }
                }
            }
        }
    }

    async fn hear(&mut self, text: &str) -> Result<(), End> {
        let Ok(message) = serde_json::from_str(text) else {
            return self.hear_newer(text).await;
        };
        match message {
            ServerMessage::Game { game, .. } => self.pass_on_game(game).await,
            ServerMessage::Unseated { reason, .. } => return Err(unseated(reason)),
            ServerMessage::Ok { id: Some(SEATING), .. }
                if !std::mem::take(&mut self.patience).is_first_failure() =>
            {
                (self.client.report)("Connected again.");
            }
            ServerMessage::Error { id, error, .. } => match error.code {
                ErrorCode::Unavailable | ErrorCode::Internal | ErrorCode::RateLimited
                    if id == Some(MOVING) =>
                {
                    tokio::time::sleep(Duration::from_millis(250)).await;
                    self.moves.mark_changed();
                }
                ErrorCode::Unavailable | ErrorCode::Internal | ErrorCode::RateLimited => {
                    return Err(End::Lost(error.message));
                }
                ErrorCode::LobbyFinished => return Err(unseated(Unseated::Finished)),
                ErrorCode::Banned => return Err(unseated(Unseated::Banned)),
                ErrorCode::NotAPlayer if id == Some(SEATING) => {
                    return Err(unseated(Unseated::Removed));
                }
                code if code == ErrorCode::Unauthorized || id == Some(SEATING) => {
                    return Err(End::Last(Err(error.into())));
                }
                // A late move: the view that says so is on its way.
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }

    /// Hears a message that the wire types refuse.
    async fn hear_newer(&mut self, text: &str) -> Result<(), End> {
        let message: Value = serde_json::from_str(text).unwrap_or_default();
        match message["type"].as_str() {
            Some("game") => self.hear_newer_game(&message["game"]).await?,
            Some("unseated") => {
                newer::report_unknown(&self.client, "reason", &message["reason"]);
                return Err(unseated(Unseated::Unknown));
            }
            Some("ok" | "error") | None => self.client.report_once(
                "The server sent a message that this version cannot read; upgrade Parlor.".into(),
            ),
            // The API may gain types of message, and asks clients to ignore them.
            Some(_) => {}
        }
        Ok(())
    }

    async fn hear_newer_game(&mut self, sent: &Value) -> Result<(), End> {
        if let Ok(game) = newer::read(&self.client, sent) {
            self.pass_on_game(Box::new(game)).await;
            return Ok(());
        }
        let game: UnknownGame = newer::read(&self.client, sent)
            .map_err(|cause| End::Last(Err(Error::UnreadableGame(cause.to_string()))))?;
        if self.is_news(&game.id, game.version, game.result.as_ref()) {
            self.pass_on(Event::UnknownGame(Box::new(game))).await;
        }
        Ok(())
    }

    async fn pass_on_game(&mut self, game: Box<Game>) {
        if self.is_news(&game.id, game.version, game.position.result.as_ref()) {
            self.pass_on(Event::Game(game)).await;
        }
    }

    async fn pass_on(&self, event: Event) {
        // This fails only once the seat is dropped, which ends the task too.
        let _ = self.events.send(Ok(event)).await;
    }

    fn is_news(&mut self, game: &GameId, version: u32, result: Option<&GameResult>) -> bool {
        let latest = (game.clone(), version, result.is_some());
        match self.seen.iter_mut().find(|(id, ..)| id == game) {
            Some((_, seen, _)) if *seen >= version => return false,
            Some(known) => *known = latest,
            None => {
                self.seen.truncate(REMEMBERED_GAMES - 1);
                self.seen.push_front(latest);
            }
        }
        true
    }
}
