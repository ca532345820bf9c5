//! A total and an increment.

use crate::support::*;

async fn charged_and_kept(database: Database) {
    let mut node = Node::start(&database).await;
    let settings = json!({"ruleset": "tictactoe", "total_time_ms": 180_000, "increment_ms": 2_000});
    let duel = Duel::of_guests(&node, settings).await;
    let opened = duel.play(&["0,0", "1,0"]).await;
    assert_eq!(opened["clock"]["increment_ms"], 2_000);

    pause(3_000).await;
    let moved = duel.players[0].play(&duel.game, 2, "0,1").await;
    let left = moved["time_left_ms"][0].as_u64().unwrap();
    // Two increments, less what was thought beyond the grace, unless the server had a gap.
    assert!((100_000..184_000).contains(&left), "{left}");

    node.restart().await;
    assert_eq!(duel.players[1].get(&duel.game).await["time_left_ms"][0], left);
}

on_both_databases! {
    async fn thought_is_charged_and_what_is_left_outlasts_a_restart(database) {
        charged_and_kept(database).await;
    }
}

#[tokio::test]
async fn the_flag_falls_when_the_total_is_spent_and_dropping_the_socket_wins_none_back() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let duel =
        Duel::of_guests(&node, json!({"ruleset": "tictactoe", "total_time_ms": 3_000})).await;
    let tab = Socket::playing(&duel.players[0], duel.code()).await;
    let before = duel.play(&["0,0", "1,0"]).await["version"].as_u64().unwrap();
    drop(tab);
    let _back = Socket::playing(&duel.players[0], duel.code()).await;
    let ended = duel.players[1].until(&duel.game, |game| !game["result"].is_null()).await;
    assert_eq!(ended["result"], json!({"winner": 1, "ranks": [2, 1], "reason": "time"}));
    assert_eq!((&ended["time_left_ms"][0], &ended["version"]), (&json!(0), &json!(before + 1)));
}

#[tokio::test]
async fn a_bot_is_told_what_it_has_left_and_can_use_up_time_ms_on_every_move() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let host = node.guest("Host").await;
    let settings = json!({"ruleset": "tictactoe", "total_time_ms": 8_000, "increment_ms": 100, "grace_ms": 10_000});
    let lobby = host.host(settings).await;
    let bots = [(); 2].map(|()| node.client(&["connect", &lobby[9..], &bot("spender.py")]));
    host.until(&lobby, |it| list(&it["players"]).len() == 2).await;
    let game = host.start(&lobby, json!({})).await;
    assert_eq!(host.result_of(&game).await["reason"], "rules");
    for bot in &bots {
        bot.says("500 of 8000, and 100 more").await;
    }
}
