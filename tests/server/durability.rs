use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use futures_util::future::join_all;

use crate::support::*;

/// Plays a match over HTTP until told to stop, noting each game as it was last acknowledged.
async fn keep_playing(duel: &Duel, acknowledged: &Mutex<Vec<(String, Value)>>, stop: &AtomicBool) {
    let attempt = async |request: reqwest::RequestBuilder| {
        let response = request.send().await.ok()?;
        assert!(!response.status().is_client_error(), "{}", response.text().await.unwrap());
        response.error_for_status().ok()?.json::<Value>().await.ok()
    };
    let mut game = duel.players[0].get(&duel.game).await;
    while !stop.load(Ordering::Relaxed) {
        let path = format!(
            "/games/{}",
            text(if game["result"].is_null() { &game["id"] } else { &game["match"]["next"] })
        );
        let request = match game["turn"].as_u64() {
            Some(seat) => {
                let mover = duel
                    .players
                    .iter()
                    .find(|player| game["players"][seat as usize]["id"] == player.id)
                    .unwrap();
                let choice = &game["legal"][0];
                mover
                    .request("POST", &format!("/api/v1{path}/moves"))
                    .json(&json!({"ply": list(&game["moves"]).len(), "move": choice}))
            }
            None => duel.players[0].request("GET", &format!("/api/v1{path}")),
        };
        let Some(answer) = attempt(request).await else {
            pause(20).await;
            continue;
        };
        let mut noted = acknowledged.lock().unwrap();
        noted.retain(|(other, _)| *other != path);
        noted.push((path, answer["moves"].clone()));
        game = answer;
    }
}

async fn assert_all_kept(user: &User, acknowledged: Vec<(String, Value)>) {
    for (path, moves) in acknowledged {
        let kept = user.get(&path).await;
        assert!(
            list(&kept["moves"]).starts_with(list(&moves)),
            "{path} had {moves}, and has {}",
            kept["moves"]
        );
    }
}

on_both_databases! {
    async fn soak(database) {
        let rounds = std::env::var("PARLOR_SOAK_ROUNDS").map_or(4, |rounds| rounds.parse().unwrap());
        let mut node = Node::start(&database).await;
        let settings = |ruleset| json!({"ruleset": ruleset, "games": 10_000});
        let duels = join_all(["tictactoe", "yahtzee", "uttt"].repeat(4).into_iter().map(|ruleset| Duel::of_guests(&node, settings(ruleset)))).await;
        let (acknowledged, stop, visitor) = (Mutex::default(), AtomicBool::new(false), node.visitor());
        let havoc = async {
            for _ in 0..rounds {
                let moves = rand::random_range(50..300);
                eventually("load", async || (node.metric("moves_total").await > moves).then_some(())).await;
                node.restart().await;
            }
            stop.store(true, Ordering::Relaxed);
        };
        tokio::join!(havoc, join_all(duels.iter().map(|duel| keep_playing(duel, &acknowledged, &stop))));
        let acknowledged = acknowledged.into_inner().unwrap();
        println!("{rounds} kills, {} entries acknowledged", acknowledged.iter().map(|(_, moves)| list(moves).len()).sum::<usize>());
        assert_all_kept(&visitor, acknowledged).await;
        // No game is stuck: each match has exactly one in play, and it can be ended.
        let unfinished = database.texts("SELECT id FROM games WHERE result IS NULL").await;
        assert_eq!(unfinished.len(), duels.len());
        for duel in &duels {
            let game = text(&visitor.get(&duel.lobby).await["contest"]["matches"][0]["game"]);
            assert!(unfinished.contains(&game));
            duel.players[0].post(&format!("/games/{game}/forfeit"), json!({"reason": "resign"})).await;
        }
    }

    async fn a_database_from_a_newer_parlor_is_refused(database) {
        drop(Node::start(&database).await);
        database.execute("UPDATE facts SET value = 99 WHERE name = 'schema'").await;
        let mut old = Process::start(&mut parlor(&["serve", "--listen", "127.0.0.1:0", "--db", &database.location]));
        assert_eq!((old.exit().await.code(), old.output().contains("from a newer Parlor")), (Some(1), true));
    }

    async fn sigterm_closes_sockets_and_exits_cleanly(database) {
        let mut node = Node::start(&database).await;
        let duel = Duel::of_guests(&node, json!({"ruleset": "tictactoe"})).await;
        let mut socket = Socket::playing(&duel.players[0], duel.code()).await;
        let before = duel.play(&["1,1"]).await;
        node.process.signal("TERM");
        while socket.next().await.is_some() {}
        assert!(node.process.exit().await.success());
        node.restart().await;
        assert_eq!(duel.players[0].get(&duel.game).await, before);
    }
}

#[tokio::test]
async fn a_full_disk_gives_errors_and_never_a_false_acknowledgement() {
    let database = Database::sqlite();
    // No file may grow past 2 MiB, and a write that would fails instead of killing the process.
    let mut cramped = std::process::Command::new("sh");
    cramped.args([
        "-c",
        "trap '' XFSZ; ulimit -f 4096; exec \"$0\" \"$@\"",
        env!("CARGO_BIN_EXE_parlor"),
    ]);
    let node = Node::by(cramped, &database.location, &[]).await;
    let duel = Duel::of_guests(&node, json!({"ruleset": "yahtzee", "games": 100})).await;
    let (acknowledged, stop) = (Mutex::default(), AtomicBool::new(false));
    tokio::join!(keep_playing(&duel, &acknowledged, &stop), async {
        eventually("failures", async || {
            (node.metric("http_failures_total").await > 5).then_some(())
        })
        .await;
        stop.store(true, Ordering::Relaxed);
    });
    let acknowledged = acknowledged.into_inner().unwrap();
    let (path, moves) = acknowledged.last().unwrap();
    assert_eq!(&duel.players[0].get(path).await["moves"], moves);
    drop(node);
    let node = Node::start(&database).await;
    assert_all_kept(&node.visitor(), acknowledged).await;
}

#[tokio::test]
async fn a_second_server_is_kept_off_a_sqlite_file() {
    let database = Database::sqlite();
    let _first = Node::start(&database).await;
    let mut second = Process::start(&mut parlor(&[
        "serve",
        "--listen",
        "127.0.0.1:0",
        "--db",
        &database.location,
    ]));
    assert_eq!(
        (second.exit().await.code(), second.output().contains("another Parlor")),
        (Some(1), true)
    );
}
