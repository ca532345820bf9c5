//! An HTTP client that knows only the documented JSON.

use super::{Node, PATIENCE, Value, eventually, json};

pub(crate) fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is no string")).to_owned()
}

pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

#[derive(Clone)]
pub(crate) struct User {
    pub(crate) url: String,
    pub(crate) id: String,
    pub(crate) token: String,
    http: reqwest::Client,
}

impl User {
    pub(crate) fn new(url: &str) -> User {
        // The product's own client sets up TLS, which this one needs in order to be built.
        parlor_client::Client::new(url).unwrap();
        let http = reqwest::Client::builder()
            .no_proxy()
            .tls_certs_only([])
            .pool_max_idle_per_host(0)
            .timeout(PATIENCE)
            .build()
            .unwrap();
        User { url: url.into(), id: String::new(), token: String::new(), http }
    }

    pub(crate) fn at(&self, node: &Node) -> User {
        User { url: node.url.clone(), ..self.clone() }
    }

    pub(crate) async fn becoming(&self, path: &str, body: Value) -> User {
        let (status, made) = self.call("POST", path, body).await;
        assert_eq!(status, 201, "{made}");
        User { id: text(&made["player"]["id"]), token: text(&made["token"]), ..self.clone() }
    }

    /// `path` is from the server's root.
    pub(crate) fn request(&self, method: &str, path: &str) -> reqwest::RequestBuilder {
        let request = self.http.request(method.parse().unwrap(), format!("{}{path}", self.url));
        if self.token.is_empty() { request } else { request.bearer_auth(&self.token) }
    }

    /// The status, and the body as JSON or else as a string.
    pub(crate) async fn answer(request: reqwest::RequestBuilder) -> (u16, Value) {
        let response = request.send().await.unwrap();
        let (status, body) = (response.status().as_u16(), response.text().await.unwrap());
        (status, serde_json::from_str(&body).unwrap_or(body.into()))
    }

    pub(crate) async fn call(&self, method: &str, path: &str, body: Value) -> (u16, Value) {
        let request = self.request(method, &format!("/api/v1{path}"));
        User::answer(if body.is_null() { request } else { request.json(&body) }).await
    }

    pub(crate) async fn ok(&self, method: &str, path: &str, body: Value) -> Value {
        let (status, answer) = self.call(method, path, body).await;
        assert!((200..300).contains(&status), "{method} {path}: {status} {answer}");
        answer
    }

    pub(crate) async fn get(&self, path: &str) -> Value {
        self.ok("GET", path, Value::Null).await
    }

    pub(crate) async fn post(&self, path: &str, body: Value) -> Value {
        self.ok("POST", path, body).await
    }

    /// Such as `409 stale_move`.
    pub(crate) async fn refusal(&self, method: &str, path: &str, body: Value) -> String {
        let (status, answer) = self.call(method, path, body).await;
        assert!(!text(&answer["error"]["message"]).is_empty());
        format!("{status} {}", text(&answer["error"]["code"]))
    }

    pub(crate) async fn put(&self, path: &str, body: Value) -> Value {
        self.ok("PUT", path, body).await
    }

    pub(crate) async fn delete(&self, path: &str) -> Value {
        self.ok("DELETE", path, Value::Null).await
    }

    /// Such as `403 This invitation has expired. Ask for a new one.`
    pub(crate) async fn told(&self, method: &str, path: &str, body: Value) -> String {
        let (status, answer) = self.call(method, path, body).await;
        format!("{status} {}", text(&answer["error"]["message"]))
    }

    pub(crate) async fn until(&self, path: &str, holds: impl Fn(&Value) -> bool) -> Value {
        eventually(path, async || {
            Some(self.call("GET", path, Value::Null).await)
                .filter(|(status, it)| *status == 200 && holds(it))
        })
        .await
        .1
    }

    /// Makes a lobby, and returns its path by its code.
    pub(crate) async fn host(&self, body: Value) -> String {
        format!("/lobbies/{}", text(&self.post("/lobbies", body).await["code"]).replace(' ', "-"))
    }

    pub(crate) async fn join(&self, lobby: &str) -> Value {
        self.post(&format!("{lobby}/join"), json!({})).await
    }

    /// Returns the path of the latest game.
    pub(crate) async fn start(&self, lobby: &str, body: Value) -> String {
        let started = self.post(&format!("{lobby}/start"), body).await;
        format!("/games/{}", text(list(&started["games"]).last().unwrap()))
    }

    /// Asks for a quick match until there is one, and returns its game's id.
    pub(crate) async fn meet_a_stranger(&self, ruleset: &str) -> String {
        let mut lobby = Value::Null;
        eventually("a stranger", async || {
            let found =
                self.post("/quick-match", json!({"ruleset": ruleset, "lobby": lobby})).await;
            lobby = found["id"].clone();
            (found["waiting"] == false).then(|| text(&found["games"][0]))
        })
        .await
    }

    pub(crate) async fn play(&self, game: &str, ply: usize, text: &str) -> Value {
        self.post(&format!("{game}/moves"), json!({"ply": ply, "move": text})).await
    }

    pub(crate) async fn result_of(&self, game: &str) -> Value {
        self.until(game, |game| !game["result"].is_null()).await["result"].clone()
    }

    pub(crate) async fn final_stats(&self, lobby: &str) -> Value {
        self.until(lobby, |lobby| lobby["contest"]["state"] == "finished").await;
        self.get(&format!("{lobby}/stats")).await
    }
}

/// A started game between two players, the first of whom is its host.
pub(crate) struct Duel {
    pub(crate) players: [User; 2],
    pub(crate) lobby: String,
    pub(crate) game: String,
}

impl Duel {
    pub(crate) async fn of_guests(node: &Node, lobby: Value) -> Duel {
        Duel::between([node.guest("Ann").await, node.guest("Bob").await], lobby).await
    }

    pub(crate) async fn between(players: [User; 2], lobby: Value) -> Duel {
        let lobby = players[0].host(lobby).await;
        for player in &players {
            player.join(&lobby).await;
        }
        Duel { game: players[0].start(&lobby, json!({})).await, players, lobby }
    }

    pub(crate) fn game_id(&self) -> &str {
        self.game.trim_start_matches("/games/")
    }

    pub(crate) fn code(&self) -> &str {
        self.lobby.trim_start_matches("/lobbies/")
    }

    /// Plays the moves in turn from the start, and returns the last answer.
    pub(crate) async fn play(&self, moves: &[&str]) -> Value {
        let mut game = Value::Null;
        for (ply, text) in moves.iter().enumerate() {
            game = self.players[ply % 2].play(&self.game, ply, text).await;
        }
        game
    }

    /// The first player takes the top row of a 3x3 board.
    pub(crate) async fn win(&self) -> Value {
        self.play(&["0,0", "1,0", "0,1", "1,1", "0,2"]).await
    }
}
