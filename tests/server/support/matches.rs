//! Endless matches between bots that answer in 100 ms, on the default clocks.

use parlor_client::{Client, Event};
use tokio::task::JoinSet;

use super::{Node, User, Value, eventually, json, list, pause, text};

const THINKING_MS: u64 = 100;

#[derive(Clone, Copy)]
pub(crate) enum Transport {
    Socket,
    Polling,
}

#[derive(Default)]
pub(crate) struct Matches {
    lobbies: Vec<(User, String)>,
    bots: JoinSet<()>,
}

impl Matches {
    /// Starts a match whose two bots are on these nodes.
    pub(crate) async fn add(&mut self, ruleset: &str, nodes: [&Node; 2], transport: Transport) {
        let bots = [nodes[0].guest_bot("A").await, nodes[1].guest_bot("B").await];
        let lobby = bots[0].host(json!({"ruleset": ruleset, "games": 10_000})).await;
        let mut id = String::new();
        for bot in &bots {
            id = text(&bot.join(&lobby).await["id"]);
        }
        let game = bots[0].start(&lobby, json!({})).await;
        self.lobbies.push((bots[0].clone(), lobby));
        for bot in bots {
            match transport {
                Transport::Socket => self.bots.spawn(play_by_socket(bot, id.clone())),
                Transport::Polling => self.bots.spawn(play_by_polling(bot, game.clone())),
            };
        }
    }

    pub(crate) fn lobbies(&self) -> impl Iterator<Item = &str> {
        self.lobbies.iter().map(|(_, lobby)| lobby.as_str())
    }

    /// The game that each match has in play, and its version.
    async fn positions(&self) -> Vec<(Value, u64)> {
        let mut positions = Vec::new();
        for (user, lobby) in &self.lobbies {
            let game = user.until(lobby, |_| true).await["contest"]["matches"][0]["game"].clone();
            let view = user.until(&format!("/games/{}", text(&game)), |_| true).await;
            positions.push((game, view["version"].as_u64().unwrap()));
        }
        positions
    }

    /// Waits until both bots of every match have moved again.
    pub(crate) async fn go_on(&self) {
        // Each is struck off when seen: among many, some match has always just begun a game.
        let mut awaited: Vec<_> = self.positions().await.into_iter().enumerate().collect();
        eventually("every match to go on", async || {
            pause(200).await;
            let now = self.positions().await;
            awaited.retain(|(index, (game, version))| {
                let (game_now, version_now) = &now[*index];
                *version_now < 2 + if game == game_now { *version } else { 0 }
            });
            awaited.is_empty().then_some(())
        })
        .await;
    }

    /// Returns the number of finished games.
    pub(crate) async fn assert_no_forfeit(&self) -> usize {
        self.go_on().await;
        let mut finished = 0;
        for (user, lobby) in &self.lobbies {
            let id = text(&user.get(lobby).await["contest"]["matches"][0]["id"]);
            for game in list(&user.get(&format!("/matches/{id}")).await["games"]) {
                assert!(game["result"].is_null() || game["result"]["reason"] == "rules", "{game}");
                finished += usize::from(game["result"].is_object());
            }
        }
        finished
    }
}

async fn play_by_socket(bot: User, lobby: String) {
    let mut seat = Client::new(&bot.url).unwrap().with_token(bot.token).sit(lobby.into());
    while let Ok(Event::Game(game)) = seat.next().await {
        if game.position.turn.is_some_and(|turn| game.players[turn.index()].id.as_str() == bot.id) {
            pause(THINKING_MS).await;
            seat.play(&game, &game.position.legal[0]);
        }
    }
}

async fn play_by_polling(bot: User, mut path: String) {
    let attempt = async |request: reqwest::RequestBuilder| {
        request.send().await.ok()?.error_for_status().ok()?.json::<Value>().await.ok()
    };
    loop {
        let game = attempt(bot.request("GET", &format!("/api/v1{path}"))).await.unwrap_or_default();
        if let Some(next) = game["match"]["next"].as_str() {
            path = format!("/games/{next}");
        }
        pause(THINKING_MS).await;
        if game["turn"].as_u64().is_some_and(|turn| game["players"][turn as usize]["id"] == bot.id)
        {
            let choice = json!({"ply": list(&game["moves"]).len(), "move": game["legal"][0]});
            attempt(bot.request("POST", &format!("/api/v1{path}/moves")).json(&choice)).await;
        }
    }
}
