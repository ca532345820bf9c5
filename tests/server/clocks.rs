use futures_util::future::join_all;

use crate::support::*;

on_both_databases! {
    async fn a_flag_falls_with_nobody_looking(database) {
        let node = Node::start(&database).await;
        let duel = Duel::of_guests(&node, json!({"ruleset": "tictactoe", "move_time_ms": 300})).await;
        let mut socket = Socket::playing(&duel.players[1], duel.code()).await;
        assert_eq!(duel.play(&["0,0", "1,1"]).await["clock"]["move_time_ms"], 300);
        let ended = socket.hears(|it| it["game"]["result"].is_object()).await;
        assert_eq!(ended["game"]["result"], json!({"winner": 1, "ranks": [2, 1], "reason": "time"}));
        assert_eq!(duel.players[0].refusal("POST", &format!("{}/moves", duel.game), json!({"ply": 2, "move": "0,1"})).await, "409 stale_move");
    }

    async fn a_move_that_races_its_deadline_either_stands_or_loses(database) {
        let node = Node::start(&database).await;
        let race = async |delay| {
            let duel = Duel::of_guests(&node, json!({"ruleset": "tictactoe", "move_time_ms": 300, "grace_ms": 0})).await;
            duel.play(&["0,0", "1,1"]).await;
            pause(delay).await;
            let (status, _) = duel.players[0].call("POST", &format!("{}/moves", duel.game), json!({"ply": 2, "move": "0,1"})).await;
            (duel, status)
        };
        let races = join_all((0..30).map(|step| race(240 + 3 * step))).await;
        // Clocks stop while the server is overloaded, so on a busy machine a poll for each game would put off every flag.
        eventually("every flag", async || (node.metric("games_finished_total").await == 30).then_some(())).await;
        for (duel, status) in races {
            let game = duel.players[0].get(&duel.game).await;
            let outcome = (list(&game["moves"]).len(), game["result"]["winner"].as_u64());
            assert_eq!(outcome, if status == 200 { (3, Some(0)) } else { (2, Some(1)) });
        }
    }

    async fn nobody_loses_on_time_for_the_servers_downtime(database) {
        let mut node = Node::start(&database).await;
        let duel = Duel::of_guests(&node, json!({"ruleset": "uttt", "move_time_ms": 2000})).await;
        let before = duel.play(&["1,1;0,2", "0,2;1,1"]).await;
        node.process.kill();
        pause(2500).await;
        node.restart().await;
        let held = duel.players[0].until(&duel.game, |game| game["clock"]["remaining_ms"].as_u64() > Some(2000) || game["result"].is_object()).await;
        assert_eq!((&held["moves"], &held["result"]), (&before["moves"], &Value::Null));
        duel.players[0].play(&duel.game, 2, "1,1;0,0").await;
    }
}

#[tokio::test]
async fn after_a_restart_a_game_that_nobody_asks_about_still_ends() {
    let database = Database::sqlite();
    let mut node = Node::start(&database).await;
    let duel = Duel::between(
        [node.guest_bot("A").await, node.guest_bot("B").await],
        json!({"ruleset": "uttt"}),
    )
    .await;
    node.restart().await;
    eventually("the flag", async || (node.metric("games_finished_total").await == 1).then_some(()))
        .await;
    assert_eq!(duel.players[0].get(&duel.game).await["result"]["reason"], "time");
}

#[tokio::test]
async fn a_player_out_of_time_can_be_moved_for() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let duel = Duel::of_guests(
        &node,
        json!({"ruleset": "tictactoe", "move_time_ms": 50, "grace_ms": 0, "on_timeout": "auto"}),
    )
    .await;
    duel.play(&["1,1", "0,0"]).await;
    assert_eq!(
        duel.players[0].result_of(&duel.game).await,
        json!({"winner": null, "ranks": [1, 1], "reason": "rules"})
    );
    assert_eq!(duel.players[0].get(&duel.game).await["automatic"], json!([2, 3, 4, 5, 6, 7, 8]));
}

#[tokio::test]
async fn a_dropped_connection_holds_the_clock_for_a_while() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let duel = Duel::of_guests(&node, json!({"ruleset": "tictactoe", "move_time_ms": 1000})).await;
    let ([ann, bob], watcher) = (&duel.players, node.visitor());
    let sockets =
        (Socket::playing(ann, duel.code()).await, Socket::playing(bob, duel.code()).await);
    duel.play(&["0,0", "1,1"]).await;
    drop(sockets);
    assert_eq!(watcher.until(&duel.game, |game| game["version"] == 3).await["result"], Value::Null);
    ann.play(&duel.game, 2, "0,1").await;
    assert_eq!(
        watcher.result_of(&duel.game).await,
        json!({"winner": 0, "ranks": [1, 2], "reason": "abandoned"})
    );
}
