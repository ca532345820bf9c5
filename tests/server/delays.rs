//! Nobody loses a game for the server's delay, whatever its cause.

use futures_util::future::join_all;
use futures_util::{SinkExt, StreamExt};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

use crate::support::Transport::{Polling, Socket as BySocket};
use crate::support::*;

async fn matches_on(nodes: [&Node; 2]) -> Matches {
    let mut matches = Matches::default();
    for transport in [BySocket, BySocket, Polling, Polling] {
        matches.add("uttt", nodes, transport).await;
    }
    matches.go_on().await;
    matches
}

/// A game between bots in which seat 0 is to move, and has no first move's extra time.
async fn running_clock(nodes: [&Node; 2]) -> Duel {
    let bots = [nodes[0].guest_bot("A").await, nodes[1].guest_bot("B").await];
    let duel = Duel::between(bots, json!({"ruleset": "tictactoe"})).await;
    duel.play(&["0,0", "1,1"]).await;
    duel
}

async fn assert_the_late_still_lose(nodes: [&Node; 2]) {
    for is_on_a_socket in [false, true] {
        let duel = running_clock(nodes).await;
        let _socket = match is_on_a_socket {
            true => Some(Socket::playing(&duel.players[0], duel.code()).await),
            false => None,
        };
        let result = duel.players[1].result_of(&duel.game).await;
        assert_eq!(result, json!({"winner": 1, "ranks": [2, 1], "reason": "time"}));
    }
}

/// A lobby whose one match has this many more games, all copies of its first.
async fn long_match(node: &Node, database: &Database, copies: u32) -> String {
    let host = node.guest("Host").await;
    let lobby = host.host(json!({"ruleset": "uttt"})).await;
    for _ in 0..2 {
        host.post(&format!("{lobby}/house"), json!({"level": "random"})).await;
    }
    let game = host.start(&lobby, json!({})).await;
    host.result_of(&game).await;
    let id = game.trim_start_matches("/games/");
    let numbers = format!(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {copies})"
    );
    let script = format!(
        "{numbers} INSERT INTO games (id, lobby, match_id, number, series, opening, result, started_at)
            SELECT id || i, lobby, match_id, number + i, series, opening, result, started_at FROM games, n WHERE id = '{id}';
        {numbers} INSERT INTO events (game, seq, at, body) SELECT game || i, seq, at, body FROM events, n WHERE game = '{id}'"
    );
    database.execute(script.leak()).await;
    lobby
}

async fn read(user: &User, path: String) -> Option<usize> {
    let response = user.request("GET", &format!("/api/v1{path}")).send().await.ok()?;
    Some(response.error_for_status().ok()?.bytes().await.ok()?.len())
}

on_both_databases! {
    async fn a_freeze_of_any_length_is_given_back(database) {
        let node = Node::start(&database).await;
        let matches = matches_on([&node; 2]).await;
        // Short ones too, which add up.
        for freezes in [&[1500][..], &[2500], &[400; 6]] {
            for &length in freezes {
                node.freeze(length).await;
                pause(10).await;
            }
            matches.go_on().await;
        }
        matches.assert_no_forfeit().await;
        assert_the_late_still_lose([&node; 2]).await;
    }

    async fn heavy_reads_hold_up_no_move(database) {
        let node = Node::start(&database).await;
        let (large, reader) = (long_match(&node, &database, 2_000).await, node.visitor());
        let matches = matches_on([&node; 2]).await;
        let moves_before = node.metric("moves_total").await;
        let paths = ["/stats", "/stats", "/stats", "/records", "", "/matches.csv"].repeat(10);
        let sizes = join_all(paths.iter().map(|path| read(&reader, format!("{large}{path}")))).await;
        assert!(sizes[0] > Some(500_000) && sizes.chunks(6).all(|chunk| chunk == &sizes[..6]), "{sizes:?}");
        assert!(node.metric("moves_total").await > moves_before + 8);
        matches.assert_no_forfeit().await;
    }

    async fn a_player_whom_a_server_out_of_files_cannot_let_back_in_loses_nothing(database) {
        let mut cramped = std::process::Command::new("sh");
        cramped.args(["-c", "ulimit -n 100; exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_parlor")]);
        let node = Node::by(cramped, &database.location, &["--no-rate-limit"]).await;
        let duel = Duel::between([node.guest_bot("A").await, node.guest_bot("B").await], json!({"ruleset": "tictactoe"})).await;
        let socket = Socket::playing(&duel.players[0], duel.code()).await;
        duel.play(&["0,0", "1,1"]).await;
        let crowd = join_all((0..150).map(|_| TcpStream::connect(node.url.replace("http://", "")))).await;
        node.process.says("cannot accept").await;
        drop(socket);
        // Longer than the time to reconnect and a move's time.
        pause(13_000).await;
        drop(crowd);
        let _back = Socket::playing(&duel.players[0], duel.code()).await;
        assert_eq!(duel.players[0].play(&duel.game, 2, "0,1").await["result"], Value::Null);
    }

    // PARLOR_SOAK_ROUNDS=24 makes it the soak of docs/benchmarks.md.
    async fn soak_of_freezes_kills_and_readers(database) {
        let rounds: usize = std::env::var("PARLOR_SOAK_ROUNDS").map_or(4, |rounds| rounds.parse().unwrap());
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut nodes = vec![Node::start(&database).await];
        if !database.is_sqlite() {
            nodes.push(Node::start(&database).await);
        }
        let large = long_match(&nodes[0], &database, 500).await;
        let mut matches = Matches::default();
        for index in 0..rounds.min(32) {
            let transport = if index % 4 == 3 { Polling } else { BySocket };
            matches.add("tictactoe", [&nodes[0], nodes.last().unwrap()], transport).await;
        }
        for round in 0..rounds {
            let victim = rng.random_range(0..nodes.len());
            // From 0.2 to 10 s, the short ones as often as the long.
            let length = (200.0 * 50f64.powf(rng.random())) as u64;
            let reader = nodes[victim].visitor();
            let paths = matches.lobbies().chain([&*large; 8]).map(|lobby| format!("{lobby}/stats"));
            let reading = join_all(paths.map(|path| read(&reader, path)));
            let havoc = async {
                match round % 4 {
                    1 if !database.is_sqlite() => database.freeze(length).await,
                    3 => nodes[victim].restart().await,
                    _ => nodes[victim].freeze(length).await,
                }
            };
            tokio::join!(reading, havoc);
            matches.go_on().await;
            pause(100 * rounds.min(20) as u64).await;
        }
        println!("{rounds} rounds, {} games, no forfeit", matches.assert_no_forfeit().await);
        assert_the_late_still_lose([&nodes[0], nodes.last().unwrap()]).await;
    }
}

#[tokio::test]
async fn a_frozen_database_or_a_frozen_node_costs_nobody_a_game() {
    let database = Database::postgres();
    let (a, b) = tokio::join!(Node::start(&database), Node::start(&database));
    let matches = matches_on([&a, &b]).await;
    database.freeze(2000).await;
    matches.go_on().await;
    for node in [&a, &b] {
        node.freeze(2000).await;
        matches.go_on().await;
    }
    matches.assert_no_forfeit().await;
    assert_the_late_still_lose([&a, &b]).await;
}

#[tokio::test]
async fn a_move_that_waits_for_its_token_to_be_read_is_judged_by_when_it_arrived() {
    let database = Database::postgres();
    let (a, b) = tokio::join!(Node::start(&database), Node::start(&database));
    let mut lock = database.open().await;
    let duel = running_clock([&a, &b]).await;
    sqlx::raw_sql("BEGIN; LOCK TABLE tokens").execute(&mut lock).await.unwrap();
    let (game, ()) = tokio::join!(duel.players[0].play(&duel.game, 2, "0,1"), async {
        pause(2500).await;
        drop(lock);
    });
    assert_eq!((list(&game["moves"]).len(), &game["result"]), (3, &Value::Null));
}

#[tokio::test]
async fn a_node_whose_listener_goes_silent_notices_and_costs_nobody_a_game() {
    let database = Database::postgres();
    let relay = Relay::to(&database).await;
    let node = async || Node::by(parlor(&[]), &relay.location, &["--no-rate-limit"]).await;
    let (a, b) = tokio::join!(node(), node());
    let matches = matches_on([&a, &b]).await;
    let complaints =
        |node: &Node| node.process.output().matches("cannot hear the other nodes").count();
    let before = [&a, &b].map(complaints);
    assert!(relay.silence("LISTEN") >= 2);
    for (node, before) in [&a, &b].into_iter().zip(before) {
        eventually("a complaint and a recovery", async || {
            let recoveries = node.process.output().matches("hearing the other nodes again").count();
            (recoveries > before).then_some(())
        })
        .await;
    }
    matches.assert_no_forfeit().await;
}

#[tokio::test]
async fn a_silent_connection_fails_the_health_check_until_it_is_replaced_and_costs_nobody_a_game() {
    let database = Database::postgres();
    let relay = Relay::to(&database).await;
    let node = Node::by(parlor(&[]), &relay.location, &["--no-rate-limit"]).await;
    let matches = matches_on([&node; 2]).await;
    // First the moves' own connection, and then every one.
    for words in ["INSERT INTO events", ""] {
        assert!(relay.silence(words) > 0);
        matches.go_on().await;
    }
    matches.assert_no_forfeit().await;
    node.health_becomes(200).await;
    // With new connections going silent too, it stays unhealthy.
    let silencing = async {
        loop {
            relay.silence("");
            pause(1).await;
        }
    };
    tokio::select! {
        () = node.health_becomes(503) => {}
        () = silencing => {}
    }
    node.health_becomes(200).await;
}

#[tokio::test]
async fn the_health_check_fails_on_a_full_disk_even_if_nobody_moves() {
    let database = Database::sqlite();
    // No file may grow past 1 MiB, and a write that would fails instead of killing the process.
    let mut cramped = std::process::Command::new("sh");
    cramped.args([
        "-c",
        "trap '' XFSZ; ulimit -f 2048; exec \"$0\" \"$@\"",
        env!("CARGO_BIN_EXE_parlor"),
    ]);
    let node = Node::by(cramped, &database.location, &["--no-rate-limit"]).await;
    node.health_becomes(200).await;
    while node.visitor().call("POST", "/guests", json!({"name": "Filler"})).await.0 == 201 {}
    node.health_becomes(503).await;

    let database = Database::postgres();
    let node = Node::start(&database).await;
    node.health_becomes(200).await;
    database.execute("CREATE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER full_disk BEFORE INSERT ON events EXECUTE FUNCTION full_disk()").await;
    node.health_becomes(503).await;
    database.execute("DROP TRIGGER full_disk ON events").await;
    node.health_becomes(200).await;
    assert!(database.texts("SELECT game FROM events").await.is_empty());
}

type SocketIo = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// One of uabc's two connections, in Socket.IO's own framing.
async fn socket_io(node: &Node, token: &str) -> SocketIo {
    let url = format!(
        "{}/socket.io/?EIO=4&transport=websocket&token={token}",
        node.url.replacen("http", "ws", 1)
    );
    let mut socket = tokio_tungstenite::connect_async(url).await.unwrap().0;
    socket.send(Message::text("40")).await.unwrap();
    frame_with(&mut socket, "40{").await;
    socket
}

async fn frame_with(socket: &mut SocketIo, words: &str) -> String {
    loop {
        let frame = socket.next().await.unwrap().unwrap().to_string();
        if frame.contains(words) {
            return frame;
        }
    }
}

#[tokio::test]
async fn a_uabc_client_that_hangs_up_while_its_move_is_stored_does_not_cut_the_commit_short() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let host = node.guest("Host").await;
    let lobby = host.host(json!({"ruleset": "tictactoe"})).await;
    let mut lobby_socket = socket_io(&node, "bot").await;
    lobby_socket
        .send(Message::text(format!("42{}", json!(["lobby join", {"token": &lobby[9..]}]))))
        .await
        .unwrap();
    let handoff: Value =
        serde_json::from_str(&frame_with(&mut lobby_socket, "GameServerHandoff").await[2..])
            .unwrap();
    let mut game_socket = socket_io(&node, &text(&handoff[1]["token"])).await;
    host.join(&lobby).await;
    let mut opponent = Socket::playing(&host, &lobby[9..]).await;
    host.start(&lobby, json!({})).await;
    frame_with(&mut game_socket, r#""move""#).await;

    let lock = database.lock_events().await;
    game_socket.send(Message::text(r#"42["Game__Player",{"payload":"1,1"}]"#)).await.unwrap();
    pause(500).await;
    drop((lobby_socket, game_socket));
    pause(500).await;
    drop(lock);
    opponent.hears(|it| it["game"]["moves"] == json!(["1,1"])).await;
    // A commit that was cut short would be found later, by reading the game again, and not counted.
    assert_eq!(node.metric("moves_total").await, 1);
}
