//! What the operator and the players are told when something is wrong in the database.

use crate::support::*;

on_both_databases! {
    async fn one_bad_row_fails_only_its_own_move_and_the_log_names_its_game(database) {
        let node = Node::start(&database).await;
        let mut tables = Vec::new();
        for _ in 0..6 {
            let duel = Duel::of_guests(&node, json!({"ruleset": "tictactoe"})).await;
            tables.push((Socket::playing(&duel.players[0], duel.code()).await, duel));
        }
        database.execute(match database.is_sqlite() {
            true => "CREATE TRIGGER bad BEFORE INSERT ON events WHEN NEW.body LIKE '%2,2%' BEGIN SELECT RAISE(ABORT, 'bad row'); END",
            false => "ALTER TABLE events ADD CONSTRAINT \"bad row\" CHECK (body NOT LIKE '%2,2%')",
        }).await;
        // The writer waits for this lock with its first batch, so the last three moves share one.
        let lock = database.lock_events().await;
        for (index, (socket, duel)) in tables.iter_mut().enumerate() {
            let cell = if index == 4 { "2,2" } else { "1,1" };
            socket.send(&json!({"type": "move", "id": 9, "game": duel.game_id(), "ply": 0, "move": cell}).to_string()).await;
            pause(100).await;
        }
        eventually("a queue", async || (node.metric("write_queue_depth").await >= 3).then_some(())).await;
        drop(lock);
        for (index, (socket, _)) in tables.iter_mut().enumerate() {
            let answer = socket.hears(|it| it["id"] == 9).await;
            assert_eq!(answer["error"]["code"], if index == 4 { json!("internal") } else { Value::Null });
        }
        assert_eq!(node.metric("moves_total").await, 5);

        let duel = &tables[4].1;
        let moves = format!("{}/moves", duel.game);
        assert_eq!(duel.players[0].refusal("POST", &moves, json!({"ply": 0, "move": "2,2"})).await, "500 internal");
        assert_eq!(duel.players[0].play(&duel.game, 0, "0,0").await["moves"], json!(["0,0"]));
        let log = node.process.output();
        let complaints: Vec<&str> = log.lines().filter(|line| line.contains("bad row")).collect();
        assert!(complaints.len() == 2 && complaints.iter().all(|line| line.contains(duel.game_id())), "{log}");
    }

    async fn a_damaged_contest_is_a_500_whose_log_line_names_the_lobby(database) {
        let node = Node::start(&database).await;
        let duel = Duel::of_guests(&node, json!({"ruleset": "tictactoe"})).await;
        let id = text(&duel.players[0].get(&duel.lobby).await["id"]);
        database.execute("UPDATE contests SET plan = '{'").await;
        assert_eq!(duel.players[0].refusal("POST", &format!("{}/stop", duel.lobby), json!({})).await, "500 internal");
        let log = node.process.output();
        assert!(log.lines().any(|line| line.contains("is damaged") && line.contains(&id)), "{log}");
    }
}

#[tokio::test]
async fn metrics_keep_their_names_and_count_what_happened() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let duel = Duel::of_guests(&node, json!({"ruleset": "tictactoe", "move_time_ms": 100})).await;
    duel.play(&["0,0", "1,1"]).await;
    duel.players[0].result_of(&duel.game).await;
    eventually("the flag", async || (node.metric("flags_total").await == 1).then_some(())).await;
    for (name, value) in [
        ("moves_total", 2),
        ("games_finished_total", 1),
        ("commits_total", 3),
        ("held_answers_total", 0),
        ("http_rate_limited_total", 0),
        ("http_failures_total", 0),
        ("sockets", 0),
        ("games_in_memory", 0),
        ("feeds", 0),
        ("write_queue_depth", 0),
        ("move_seconds_count", 2),
        ("move_seconds_bucket{le=\"+Inf\"}", 2),
        ("commit_seconds_count", 3),
    ] {
        assert_eq!(node.metric(name).await, value, "{name}");
    }
    let page = text(&User::answer(node.visitor().request("GET", "/metrics")).await.1);
    assert!(page.contains("# TYPE parlor_http_requests_total counter\n"), "{page}");
}
