//! A lobby in which the test makes every move, and so decides every result.

use super::sheet::{Sheet, download, download_records};
use crate::support::*;

/// So long a clock that nobody loses by time or absence.
const HOUR_MS: u64 = 3_600_000;

pub(crate) const FIRST_WINS: &[&str] = &["0,0", "1,0", "0,1", "1,1", "0,2"];
pub(crate) const SECOND_WINS: &[&str] = &["2,2", "0,0", "1,0", "0,1", "1,1", "0,2"];
pub(crate) const DRAWN: &[&str] = &["0,0", "1,1", "0,1", "0,2", "2,0", "1,0", "1,2", "2,1", "2,2"];

/// Tic-tac-toe with no hurry, but for these changes.
pub(crate) fn unhurried(changes: Value) -> Value {
    let mut settings =
        json!({"ruleset": "tictactoe", "move_time_ms": HOUR_MS, "bot_move_time_ms": HOUR_MS});
    for (name, value) in changes.as_object().unwrap() {
        settings[name] = value.clone();
    }
    settings
}

pub(crate) fn path_of(game: &Value) -> String {
    format!("/games/{}", text(&game["id"]))
}

pub(crate) fn seat_of(game: &Value, player: &User) -> Option<usize> {
    list(&game["players"]).iter().position(|it| it["id"] == player.id)
}

/// The line of the player with this seed.
pub(crate) fn standing(contest: &Value, player: usize) -> &Value {
    list(&contest["standings"]).iter().find(|it| it["player"] == player).unwrap()
}

/// One field of every player's line, in the order of seeding.
pub(crate) fn by_seed(contest: &Value, field: &str) -> Value {
    let seeds = 0..list(&contest["players"]).len();
    seeds.map(|player| standing(contest, player)[field].clone()).collect()
}

pub(crate) async fn forfeit(player: &User, game: &Value, reason: &str) -> Value {
    player.post(&format!("{}/forfeit", path_of(game)), json!({"reason": reason})).await
}

pub(crate) struct Room {
    pub(crate) host: User,
    pub(crate) lobby: String,
    /// In the order of seeding.
    pub(crate) players: Vec<User>,
    /// Reads without making anyone present.
    pub(crate) watcher: User,
}

impl Room {
    /// The settings are [`unhurried`].
    pub(crate) async fn open(host: &User, players: &[User], settings: Value) -> Room {
        let lobby = host.host(unhurried(settings)).await;
        for player in players {
            player.join(&lobby).await;
        }
        Room { host: host.clone(), lobby, players: players.into(), watcher: User::new(&host.url) }
    }

    pub(crate) async fn started_by(host: &User, players: &[User], settings: Value) -> Room {
        let room = Room::open(host, players, settings).await;
        room.start(json!({})).await;
        room
    }

    /// Its host is a guest who does not play.
    pub(crate) async fn started(node: &Node, players: &[User], settings: Value) -> Room {
        Room::started_by(&node.guest("Host").await, players, settings).await
    }

    pub(crate) fn code(&self) -> &str {
        self.lobby.trim_start_matches("/lobbies/")
    }

    pub(crate) fn path(&self, rest: &str) -> String {
        format!("{}/{rest}", self.lobby)
    }

    pub(crate) async fn start(&self, mut settings: Value) {
        settings["players"] = self.players.iter().map(|player| player.id.clone()).collect();
        self.host.post(&self.path("start"), settings).await;
    }

    /// Such as `pause`. Returns the contest.
    pub(crate) async fn order(&self, name: &str) -> Value {
        self.host.post(&self.path(name), json!({})).await["contest"].clone()
    }

    pub(crate) async fn replay(&self, of_match: &Value) -> Value {
        self.order(&format!("matches/{}/replay", text(&of_match["id"]))).await
    }

    pub(crate) async fn remove(&self, player: &User) {
        self.host.ok("DELETE", &self.path(&format!("players/{}", player.id)), Value::Null).await;
    }

    pub(crate) async fn leave(&self, player: &User) {
        player.ok("DELETE", &self.path(&format!("players/{}", player.id)), Value::Null).await;
    }

    /// The secret of a new host link.
    pub(crate) async fn host_key(&self) -> Value {
        self.host.post(&self.path("host-key"), json!({"keep_earlier": true})).await["key"].clone()
    }

    /// Opens the host link as someone else.
    pub(crate) async fn hand_to(&mut self, next: &User) -> Value {
        let key = self.host_key().await;
        self.host = next.clone();
        next.post(&self.path("claim"), json!({"key": key})).await
    }

    pub(crate) async fn view(&self) -> Value {
        self.watcher.get(&self.lobby).await
    }

    pub(crate) async fn contest(&self) -> Value {
        self.view().await["contest"].clone()
    }

    pub(crate) async fn contest_once(&self, state: &str) -> Value {
        let lobby = self.watcher.until(&self.lobby, |it| it["contest"]["state"] == state).await;
        lobby["contest"].clone()
    }

    pub(crate) async fn sheet(&self, file: &str) -> Sheet {
        Sheet::parse(&download(&self.watcher, &self.path(file)).await)
    }

    pub(crate) async fn records(&self) -> Vec<Value> {
        download_records(&self.watcher, &self.path("records")).await
    }

    /// The game as it is now.
    pub(crate) async fn again(&self, game: &Value) -> Value {
        self.watcher.get(&path_of(game)).await
    }

    pub(crate) async fn ended(&self, game: &Value) -> Value {
        self.watcher.until(&path_of(game), |it| it["result"].is_object()).await
    }

    /// A game in play, or None once the contest has ended or waits for its host.
    pub(crate) async fn next_game(&self) -> Option<Value> {
        eventually("a game, or a halt", async || {
            let contest = self.contest().await;
            let playing = list(&contest["matches"]).iter().find(|it| it["state"] == "playing");
            let Some(playing) = playing else {
                return (contest["state"] != "playing").then_some(None);
            };
            let game = self.watcher.get(&format!("/games/{}", text(&playing["game"]))).await;
            game["result"].is_null().then_some(Some(game))
        })
        .await
    }

    pub(crate) async fn game(&self) -> Value {
        self.next_game().await.expect("a game in play")
    }

    /// The seed of whoever is in this seat.
    pub(crate) fn seed_at(&self, game: &Value, seat: usize) -> usize {
        self.players.iter().position(|player| seat_of(game, player) == Some(seat)).unwrap()
    }

    pub(crate) fn seated(&self, game: &Value, seat: usize) -> &User {
        &self.players[self.seed_at(game, seat)]
    }

    /// Each move is made by whoever is to move. Returns the game after the last.
    pub(crate) async fn play(&self, game: &Value, moves: &[&str]) -> Value {
        let mut game = game.clone();
        for choice in moves {
            let mover = self.seated(&game, game["turn"].as_u64().unwrap() as usize);
            game = mover.play(&path_of(&game), list(&game["moves"]).len(), choice).await;
        }
        game
    }

    /// Makes the last of the legal moves, which in Yahtzee ends the turn.
    pub(crate) async fn play_any(&self, game: &Value) -> Value {
        let legal = list(&game["legal"]).iter().map(text);
        let choice = legal.max().unwrap();
        self.play(game, &[&choice]).await
    }

    /// Plays any moves to the end, and waits while the house moves for those who have forfeited.
    pub(crate) async fn play_out(&self, game: &Value) -> Value {
        let is_for_house =
            |it: &Value| list(&it["forfeits"]).iter().any(|forfeit| forfeit["seat"] == it["turn"]);
        loop {
            let game = self.watcher.until(&path_of(game), |it| !is_for_house(it)).await;
            if game["result"].is_object() {
                return game;
            }
            self.play_any(&game).await;
        }
    }

    pub(crate) async fn win(&self, game: &Value, winner: &User) -> Value {
        let moves = if seat_of(game, winner).unwrap() == 0 { FIRST_WINS } else { SECOND_WINS };
        self.play(game, moves).await
    }

    /// The better seed wins every game, until the contest ends or waits. Returns the contest.
    pub(crate) async fn favourites_win(&self) -> Value {
        while let Some(game) = self.next_game().await {
            let favourite = self.seed_at(&game, 0).min(self.seed_at(&game, 1));
            self.win(&game, &self.players[favourite]).await;
        }
        self.contest().await
    }

    /// The same, through all the rounds that are left of a paced contest.
    pub(crate) async fn favourites_win_every_round(&self) -> Value {
        while self.favourites_win().await["state"] == "waiting" {
            self.order("next-round").await;
        }
        self.contest().await
    }
}
