use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::support::*;

on_both_databases! {
    async fn players_tabs_and_watchers_all_follow_a_game_and_leave_nothing_behind(database) {
        let node = Node::start(&database).await;
        let duel = Duel::of_guests(&node, json!({"ruleset": "tictactoe"})).await;
        let [ann, bob] = &duel.players;
        let id = ann.get(&duel.lobby).await["id"].clone();
        let mut sockets = vec![Socket::playing(ann, duel.code()).await, Socket::playing(bob, duel.code()).await, Socket::playing(ann, duel.code()).await];
        let mut watcher = Socket::of(&node.visitor()).await;
        watcher.ok(json!({"type": "watch_game", "game": duel.game_id()})).await;
        watcher.ok(json!({"type": "watch_lobby", "lobby": id})).await;
        let command = |ply, text| json!({"type": "move", "game": duel.game_id(), "ply": ply, "move": text}).to_string();
        assert_eq!(watcher.ask(&command(0, "0,0")).await, "unauthorized");
        assert_eq!(sockets[1].ask(&command(0, "0,0")).await, "not_your_turn");
        for (ply, text) in ["0,0", "1,0", "0,1", "1,1", "0,2"].into_iter().enumerate() {
            assert_eq!(sockets[ply % 2].ask(&command(ply, text)).await, "ok");
        }
        for socket in sockets.iter_mut().chain([&mut watcher]) {
            assert_eq!(socket.hears(|it| it["game"]["result"].is_object()).await["game"], ann.get(&duel.game).await);
        }
        sockets.truncate(1);
        let seen = watcher.hears(|it| it["lobby"]["contest"]["state"] == "finished" && it["lobby"]["players"][1]["away"] == true).await;
        assert_eq!(seen["lobby"]["players"][0]["away"], false);
        assert!(watcher.heard.iter().all(|it| it["lobby"]["code"].is_null()));
        drop((sockets, watcher));
        for name in ["sockets", "feeds", "games_in_memory"] {
            eventually(name, async || (node.metric(name).await == 0).then_some(())).await;
        }
    }

    async fn a_busy_socket_loses_a_revoked_token_and_its_neighbour_does_not(database) {
        let node = Node::start(&database).await;
        let duel = Duel::of_guests(&node, json!({"ruleset": "tictactoe"})).await;
        let [ann, bob] = &duel.players;
        let (mut revoked, mut kept) = (Socket::playing(ann, duel.code()).await, Socket::playing(bob, duel.code()).await);
        let illegal = json!({"type": "move", "game": duel.game_id(), "ply": 0, "move": "9,9"}).to_string();
        assert_eq!(revoked.ask(&illegal).await, "illegal_move");
        assert!(ann.request("DELETE", "/api/v1/session").send().await.unwrap().status().is_success());
        eventually("the refusal", async || {
            assert_eq!(kept.ask(&illegal).await, "not_your_turn");
            (revoked.ask(&illegal).await == "unauthorized").then_some(())
        }).await;
        assert_eq!(kept.ask(&illegal).await, "not_your_turn");
    }
}

#[tokio::test]
async fn every_frame_is_answered_however_mangled_and_a_huge_one_closes_the_socket() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let duel = Duel::of_guests(&node, json!({"ruleset": "uttt"})).await;
    let (mut socket, mut rng) =
        (Socket::of(&duel.players[0]).await, Xoshiro256PlusPlus::seed_from_u64(1));
    let seeds = [
        json!({"type": "move", "game": duel.game_id(), "ply": 0, "move": "1,1;1,1", "id": 7}),
        json!({"type": "watch_lobby", "lobby": duel.code()}),
        json!({"type": "play", "lobby": "\u{0}"}),
        json!({"type": "watch_game", "game": [[[1e300]]]}),
    ];
    for seed in seeds.iter().cycle().take(600) {
        let mut frame: Vec<char> = seed.to_string().chars().collect();
        for _ in 0..rng.random_range(0..3) {
            let place = rng.random_range(0..frame.len());
            frame[place] = ['"', '{', '9', '-', '\\', 'é', '\0', ','][rng.random_range(0..8)];
        }
        assert!(
            !["internal", "unavailable"].contains(&&*socket.ask(&String::from_iter(frame)).await)
        );
    }
    socket.ask(r#"{"type": "dance", "id": 41}"#).await;
    assert_eq!(socket.heard.last().unwrap()["id"], 41);
    socket.send(&"x".repeat(5000)).await;
    while socket.next().await.is_some() {}
    Socket::of(&duel.players[0]).await.ok(json!({"type": "ping"})).await;
}

#[tokio::test]
async fn a_reader_that_never_reads_is_dropped_and_holds_nobody_up() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let duel = Duel::of_guests(&node, json!({"ruleset": "uttt"})).await;
    let (mut deaf, command) = (
        Socket::of(&node.visitor()).await,
        json!({"type": "watch_game", "game": duel.game_id()}).to_string(),
    );
    // Far more answers than the system's buffers hold.
    let flood = tokio::spawn(async move {
        for _ in 0..20_000 {
            deaf.send(&command).await;
        }
        deaf
    });
    duel.play(&["1,1;0,2", "0,2;1,1"]).await;
    eventually("the drop", async || (node.metric("sockets").await == 0).then_some(())).await;
    duel.players[0].play(&duel.game, 2, "1,1;0,0").await;
    flood.abort();
}

#[tokio::test]
async fn a_busy_server_that_holds_answers_back_still_sends_each_and_every_result() {
    let database = Database::sqlite();
    let node = Node::with_flags(&database, &["--no-rate-limit", "--threads", "1"]).await;
    let mut tables = Vec::new();
    for _ in 0..80 {
        let bots = [node.guest_bot("Ann").await, node.guest_bot("Bob").await];
        let duel =
            Duel::between(bots, json!({"ruleset": "tictactoe", "bot_move_time_ms": 600_000})).await;
        let seat = async |index: usize| Socket::playing(&duel.players[index], duel.code()).await;
        tables.push(([seat(0).await, seat(1).await], duel.game_id().to_owned()));
    }
    for (ply, cell) in ["0,0", "1,0", "0,1", "1,1", "0,2"].into_iter().enumerate() {
        // The moves pile up while it is stopped, and come to it as a crowd.
        node.process.signal("STOP");
        for (sockets, game) in &mut tables {
            let command =
                json!({"type": "move", "id": ply, "game": game, "ply": ply, "move": cell});
            sockets[ply % 2].send(&command.to_string()).await;
        }
        node.process.signal("CONT");
        // No reply comes until the mover has its answer, so a hold has to end by itself.
        for (sockets, _) in &mut tables {
            sockets[ply % 2].hears(|it| *it == json!({"type": "ok", "id": ply})).await;
            for socket in sockets {
                socket.hears(|it| it["game"]["moves"][ply] == cell).await;
            }
        }
    }
    let is_won =
        |socket: &Socket| socket.heard.iter().any(|it| it["game"]["result"]["winner"] == 0);
    assert!(tables.iter().flat_map(|(sockets, _)| sockets).all(is_won));
    assert!((1..=4 * 80).contains(&node.metric("held_answers_total").await));
}
