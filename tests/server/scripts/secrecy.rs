//! Two hidden games that differ only in what a reader may not know give that reader the same answers.

use std::collections::{BTreeMap, HashSet};

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::serve;
use crate::support::{Database, Node, Socket, User, Value, json, list, text};

/// Each seat keeps a bird in secret. Then all chat in the open, and may name their own bird unseen.
const BIRDS: &str = r#"export const name = "birds", title = "Birds", seats = [2, 3], longest = 12;
export const start = (seats) => ({ seats, birds: [], said: 0 });
export const turn = ({ seats, birds, said }) => (said < 9 ? (birds.length + said) % seats : null);
export const legal = (s) => (s.birds.length < s.seats ? ["wren", "kite", "lark"] : ["hm", "ah", `my ${s.birds[turn(s)]}`]);
export const play = (s, move) => (s.birds.length < s.seats ? { ...s, birds: [...s.birds, move] } : { ...s, said: s.said + 1 });
export const scores = ({ birds }) => birds.map((bird) => bird.charCodeAt(0));
export const view = (s, seat) => ({ ...s, birds: s.birds.map((bird, owner) => (owner === seat ? bird : null)) });
export const shown = (s, move, seat) => (seat === turn(s) || move.length === 2 ? move : "?");
export const draw = ({ birds }) => ({ row: birds.map((text) => ({ shape: "card", text })) });
"#;
const ALL_BIRDS: [&str; 3] = ["wren", "kite", "lark"];
/// Three seats, then the host, then someone with no token.
const READERS: usize = 5;

/// What one reader was told, by the ply and the question.
type Answers = BTreeMap<String, Value>;

struct Table {
    readers: Vec<User>,
    lobby: String,
    game: String,
    /// What differs between any two games: ids and the lobby's code.
    names: Vec<String>,
    sockets: Vec<Socket>,
}

impl Table {
    async fn new(node: &Node) -> Table {
        let mut readers = Vec::new();
        for name in ["Ann", "Bob", "Cy", "Host"] {
            readers.push(node.guest(name).await);
        }
        let lobby = readers[3].host(json!({"ruleset": "birds"})).await;
        for player in &readers[..3] {
            player.join(&lobby).await;
        }
        let game = readers[3].start(&lobby, json!({})).await;
        let view = readers[3].get(&game).await;
        let code = lobby.trim_start_matches("/lobbies/");
        let mut names = vec![text(&view["id"]), text(&view["lobby"]), text(&view["match"]["id"])];
        names.extend([code.to_owned(), code.replace('-', " ")]);
        names.extend(readers.iter().map(|reader| reader.id.clone()));
        readers.push(node.visitor());

        let mut sockets = Vec::new();
        for reader in &readers {
            sockets.push(Socket::of(reader).await);
        }
        // Each way to be sent a game.
        sockets[0].ok(json!({"type": "play", "lobby": code})).await;
        sockets[1].ok(json!({"type": "follow"})).await;
        for socket in &mut sockets[2..] {
            socket.ok(json!({"type": "watch_game", "game": view["id"]})).await;
            socket.ok(json!({"type": "watch_lobby", "lobby": code})).await;
        }
        Table { readers, lobby, game, names, sockets }
    }

    /// Every route that can be read and is about this game, by the server's own list of them.
    fn routes(&self, document: &Value, reader: &User) -> Vec<String> {
        let readable =
            document["paths"].as_object().unwrap().iter().filter(|(_, it)| it["get"].is_object());
        let filled = readable.map(|(path, _)| {
            let path = path
                .trim_start_matches("/api/v1")
                .replace("/games/{id}", &self.game)
                .replace("/lobbies/{code}", &self.lobby);
            let path = path.replace("/matches/{id}", &format!("/matches/{}", self.names[2]));
            path.replace("/players/{id}", &format!("/players/{}", self.readers[0].id))
        });
        let is_about_it = |path: &String| {
            self.names.iter().any(|name| path.contains(name))
                || (path.starts_with("/me") && !reader.id.is_empty())
        };
        filled
            .filter(|path| is_about_it(path) && !path.contains('{'))
            .map(|path| path + "?scripts=true")
            .collect()
    }

    async fn ask_everything(&mut self, document: &Value, version: usize, answers: &mut [Answers]) {
        for (index, reader) in self.readers.iter().enumerate() {
            let mut told = Vec::new();
            for path in self.routes(document, reader) {
                told.push((path.clone(), json!(reader.call("GET", &path, Value::Null).await)));
            }
            // A refusal could tell which move was made at a ply, or which are legal now.
            let ply = list(&reader.get(&self.game).await["moves"]).len();
            for (ply, word) in
                [(ply, "my owl"), (0, "kite"), (1, "wren")].into_iter().filter(|_| ply > 1)
            {
                let answer = reader
                    .call(
                        "POST",
                        &format!("{}/moves", self.game),
                        json!({"ply": ply, "move": word}),
                    )
                    .await;
                told.push((format!("{ply} {word}"), json!(answer)));
            }
            told.push((
                "socket".to_owned(),
                self.sockets[index].hears(|it| it["game"]["version"] == version).await,
            ));
            for (question, answer) in told {
                let line = self.without_names(&format!("{version} {question}"));
                let answer =
                    serde_json::from_str(&self.without_names(&answer.to_string())).unwrap();
                answers[index].insert(line, without_times(answer));
            }
        }
    }

    fn without_names(&self, text: &str) -> String {
        self.names.iter().fold(text.to_owned(), |text, name| text.replace(name, "ID"))
    }
}

fn without_times(value: Value) -> Value {
    let is_a_time = |key: &str| {
        key.ends_with("_at")
            || ["times_ms", "wait_ms", "timing", "away", "absences", "devices"].contains(&key)
    };
    match value {
        Value::Array(items) => items.into_iter().map(without_times).collect(),
        Value::Object(fields) => {
            let kept = fields.into_iter().filter(|(key, _)| !is_a_time(key));
            kept.map(|(key, value)| (key, without_times(value))).collect()
        }
        other => other,
    }
}

/// Plays a game from `seed` almost to its end, in which the seat `keeper` has this bird and at last crashes.
async fn answers_in_a_game(node: &Node, seed: u64, keeper: usize, bird: &str) -> Vec<Answers> {
    let document = node.visitor().get("/openapi.json").await;
    let mut table = Table::new(node).await;
    let mut answers = vec![Answers::new(); READERS];
    let mut rng = StdRng::seed_from_u64(seed);
    let mut birds = [0; 3].map(|_| *ALL_BIRDS.choose(&mut rng).unwrap());
    birds[keeper] = bird;
    // It stops with another seat to move, so that the house does not.
    let plies = 7 + keeper;
    for ply in 0..plies {
        let own = birds[ply % 3];
        let text = if ply < 3 {
            own.to_owned()
        } else {
            ["hm".to_owned(), format!("my {own}")][rng.random_range(0..2)].clone()
        };
        table.readers[ply % 3].play(&table.game, ply, &text).await;
        if ply == 2 || ply + 1 == plies {
            table.ask_everything(&document, ply + 1, &mut answers).await;
        }
    }
    let crash = json!({"reason": "crash", "detail": format!("I had the {bird}")});
    table.readers[keeper].post(&format!("{}/forfeit", table.game), crash).await;
    table.ask_everything(&document, plies + 1, &mut answers).await;

    // Lobbies' views, and those of the other plies, come as the server has time for them.
    let watched = table.sockets[READERS - 1].heard.iter();
    assert!(
        watched
            .map(|it| table.without_names(&it.to_string()))
            .all(|it| !it.contains(&format!("{bird}\"")))
    );
    table.readers[(keeper + 1) % 3]
        .post(&format!("{}/forfeit", table.game), json!({"reason": "resign"}))
        .await;
    assert_eq!(node.visitor().get(&table.game).await["state"]["birds"], json!(birds));
    answers
}

#[tokio::test]
async fn on_every_route_and_socket_message() {
    let database = Database::sqlite();
    let node = serve(&database, &[("birds.js", BIRDS)]).await;
    for seed in 0..3 {
        let keeper = seed as usize % 3;
        let one = answers_in_a_game(&node, seed, keeper, "wren").await;
        let other = answers_in_a_game(&node, seed, keeper, "kite").await;
        assert_ne!(one[keeper], other[keeper]);
        for reader in (0..READERS).filter(|&reader| reader != keeper) {
            assert!(one[reader].len() > 50 && one[reader].keys().any(|it| it.contains("/record")));
            for (question, answer) in &one[reader] {
                assert_eq!(*answer, other[reader][question], "reader {reader}, after {question}");
            }
        }
    }
}

#[tokio::test]
async fn a_hint_is_the_same_whatever_the_house_holds() {
    let database = Database::sqlite();
    let node = serve(&database, &[("birds.js", BIRDS)]).await;
    let ann = node.guest("Ann").await;
    let mut hints = HashSet::new();
    let mut birds = HashSet::new();
    while birds.len() < 2 {
        let lobby = ann.host(json!({"ruleset": "birds"})).await;
        ann.post(&format!("{lobby}/house"), json!({"level": "random"})).await;
        ann.join(&lobby).await;
        let game = ann.start(&lobby, json!({})).await;
        ann.until(&game, |game| game["turn"] == 1).await;
        hints.insert(ann.get(&format!("{game}/hint")).await);
        let over = ann.post(&format!("{game}/forfeit"), json!({"reason": "resign"})).await;
        birds.insert(over["moves"][0].clone());
        assert_eq!(
            ann.refusal("GET", &format!("{game}/analysis"), Value::Null).await,
            "422 invalid"
        );
    }
    assert_eq!(hints.len(), 1);
}

#[tokio::test]
async fn what_would_give_a_hidden_game_away_is_refused() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let ann = node.guest("Ann").await;
    let opening = json!({"ruleset": "liars-dice", "opening": ["die 6"]});
    assert_eq!(ann.refusal("POST", "/lobbies", opening).await, "422 invalid");
    let lobby = ann.host(json!({"ruleset": "prisoners-dilemma"})).await;
    ann.join(&lobby).await;
    assert_eq!(
        ann.refusal("POST", &format!("{lobby}/start"), json!({"shared_screen": true})).await,
        "422 invalid"
    );

    ann.post(&format!("{lobby}/house"), json!({"level": "random"})).await;
    let game = ann.start(&lobby, json!({})).await;
    let version = ann.play(&game, 0, "defect").await["version"].take();
    assert_eq!(
        ann.refusal("POST", &format!("{game}/undo"), json!({"version": version})).await,
        "409 conflict"
    );
}
