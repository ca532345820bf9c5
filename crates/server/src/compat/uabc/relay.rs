//! Turns a seat's games into the lines that a socialgorithm player reads, and its lines into moves.

use std::time::Duration;

use parlor_api::{ErrorCode, Game, GameId, NewForfeit, PlayerId, ServerMessage, Unseated};
use parlor_bots::Outcome;
use parlor_bots::socialgorithm::{Board, match_line};
use parlor_rules::{Position, Reason, Seat};
use serde_json::json;
use socketioxide::TransportType;
use socketioxide::extract::SocketRef;
use tokio::sync::mpsc::Receiver;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use crate::game::Games;
use crate::health::Health;
use crate::live::Outbox;
use crate::problem::{Result, refuse};

/// How long the answer to a lost turn is waited for, so that it is not taken for the next game's.
const WAIT_FOR_A_LATE_MOVE: Duration = Duration::from_secs(3);

pub(super) enum Heard {
    Join(String),
    GameSocket(SocketRef),
    Line(String),
}

pub(super) struct Relay<'a> {
    games: &'a Games,
    health: &'a Health,
    gone: &'a CancellationToken,
    player: PlayerId,
    socket: Option<SocketRef>,
    board: Board,
    /// The latest view of the game that the player has been told of.
    game: Option<Game>,
    ended: Option<GameId>,
    /// The position that the player has been asked to move in.
    asked: Option<Position>,
}

impl<'a> Relay<'a> {
    pub(super) fn new(
        games: &'a Games,
        health: &'a Health,
        gone: &'a CancellationToken,
        player: PlayerId,
    ) -> Relay<'a> {
        Relay {
            games,
            health,
            gone,
            player,
            socket: None,
            board: Board::default(),
            game: None,
            ended: None,
            asked: None,
        }
    }

    pub(super) async fn run(mut self, outbox: &Outbox, mut heard: Receiver<Heard>) -> Result<()> {
        loop {
            tokio::select! {
                // A move that came before the disconnect is played.
                biased;
                heard = heard.recv() => match heard {
                    Some(Heard::GameSocket(socket)) => self.adopt(socket).await,
                    Some(Heard::Line(line)) => self.play(&line).await,
                    Some(Heard::Join(_)) => {}
                    None => return Ok(()),
                },
                () = self.gone.cancelled() => return Ok(()),
                () = outbox.changed() => {}
            }
            while let Some(update) = self.socket.as_ref().and_then(|_| outbox.pop()) {
                match serde_json::from_str(&update.text) {
                    Ok(ServerMessage::Game { game }) => self.follow(*game, &mut heard).await?,
                    Ok(ServerMessage::Unseated { reason: Unseated::Finished, .. }) => {
                        refuse!(LobbyFinished, "This lobby has been closed.")
                    }
                    Ok(ServerMessage::Unseated { .. }) => {
                        refuse!(Forbidden, "The host has removed you from this lobby.")
                    }
                    Ok(ServerMessage::Error { error, .. }) => refuse!(Banned, "{error}"),
                    _ => {}
                }
            }
        }
    }

    async fn adopt(&mut self, socket: SocketRef) {
        // While it upgrades from long-polling, the client holds its moves back.
        for _ in 0..20 {
            if socket.transport_type() == TransportType::Websocket {
                break;
            }
            sleep(Duration::from_millis(25)).await;
        }
        self.socket = Some(socket);
    }

    fn say(&self, line: &str) {
        // A line that is lost costs the player the game on time, as any lost connection does.
        let _ = self
            .socket
            .as_ref()
            .map(|socket| socket.emit("Game__Player", &json!({"payload": line})));
    }

    async fn follow(&mut self, game: Game, heard: &mut Receiver<Heard>) -> Result<()> {
        let known = self.game.as_ref().filter(|known| known.id == game.id);
        if self.ended.as_ref() == Some(&game.id)
            || known.is_some_and(|known| known.version >= game.version)
        {
            return Ok(());
        }
        if known.is_none() {
            let line = self.board.begin();
            self.say(line);
            self.asked = None;
        }
        let position = Position::from_moves(game.position.ruleset, 2, &game.position.moves)?;
        let seat = Seat(u8::from(game.players.first().is_none_or(|first| first.id != self.player)));
        let has_left = game.forfeits.iter().any(|forfeit| forfeit.seat == seat);
        if let Some(result) = &game.position.result {
            self.board.end_lines(&position, seat, result).iter().for_each(|line| self.say(line));
            if game.progress.next.is_none() {
                let outcome = game.progress.winner.map_or(Outcome::Tie, |winner| {
                    if winner == seat { Outcome::Win } else { Outcome::Lose }
                });
                self.say(match_line(outcome));
            }
            self.ended = Some(game.id.clone());
            if self.asked.take().is_some()
                && let Ok(Some(Some(Heard::GameSocket(socket)))) =
                    timeout(WAIT_FOR_A_LATE_MOVE, self.gone.run_until_cancelled(heard.recv())).await
            {
                self.adopt(socket).await;
            }
        } else if game.position.turn == Some(seat) && !has_left && self.asked.is_none() {
            match self.board.turn_line(&position) {
                Ok(line) => {
                    self.say(&line);
                    self.asked = Some(position);
                }
                Err(lost) => {
                    self.forfeit(
                        &game.id,
                        Reason::Abandoned,
                        format!("It came back in mid-game, but {lost}."),
                    )
                    .await
                }
            }
        }
        self.game = Some(game);
        Ok(())
    }

    /// A line that nobody asked for is dropped.
    async fn play(&mut self, line: &str) {
        let Some((position, game)) =
            self.asked.take().zip(self.game.as_ref().map(|game| game.id.clone()))
        else {
            return;
        };
        loop {
            let request = self.games.play(&game, &self.player, position.ply(), line);
            match self.health.attend(request).await.map(drop) {
                Ok(()) => {
                    return self
                        .board
                        .moved(position.ply(), &position.canonical(line).unwrap_or_default());
                }
                Err(problem) if problem.is_transient() && !self.gone.is_cancelled() => {
                    sleep(Duration::from_millis(500)).await
                }
                Err(problem) if problem.code() == ErrorCode::IllegalMove => {
                    return self.forfeit(&game, Reason::Illegal, problem.to_string()).await;
                }
                Err(_) => return,
            }
        }
    }

    async fn forfeit(&self, game: &GameId, reason: Reason, detail: String) {
        // If this fails, the clock ends the game.
        let _ = self
            .games
            .forfeit(game, &self.player, NewForfeit { reason, detail: Some(detail) })
            .await;
    }
}
