//! A match says what settled it.

use super::people::{guests, tally};
use super::room::{DRAWN, Room, by_seed};
use super::sheet::each;
use crate::support::*;

fn verdict(of_match: &Value) -> Value {
    json!([of_match["winner"], of_match["decision"]])
}

#[tokio::test]
async fn a_stopped_match_is_no_draw() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let players = guests(&node, ["Ann", "Bob", "Cy", "Di"]).await;
    let room = Room::started(&node, &players, json!({})).await;
    room.play(&room.game().await, DRAWN).await;
    let game = room.play(&room.game().await, &DRAWN[..2]).await;

    room.order("stop").await;

    assert_eq!(room.ended(&game).await["remark"], "called_off");
    let contest = room.contest().await;
    assert_eq!(verdict(&contest["matches"][0]), json!([null, "games"]));
    assert_eq!(verdict(&contest["matches"][1]), json!([null, "stopped"]));
    assert_eq!(contest["winners"], json!([]));
    assert_eq!(room.sheet("standings.csv").await.column("points"), ["0.5", "0.5", "0", "0"]);
    let matches = room.sheet("matches.csv").await;
    assert_eq!(matches.columns(&["decision", "games drawn"]), ["games,1", "stopped,0"]);
    let stats = room.watcher.get(&room.path("stats")).await;
    assert_eq!(each(&stats["matches"], "winner"), json!([-1, null]));
    assert_eq!(tally(room.seated(&game, 0)).await, [0; 4]);
}

#[tokio::test]
async fn a_tied_elimination_match_says_who_went_through_and_why() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let players = guests(&node, ["Ann", "Bob", "Cy", "Di"]).await;
    let settings = json!({"format": "double-elimination", "games": 2, "paced": true});
    let room = Room::started(&node, &players, settings).await;

    // Ann and Di draw all six. Cy beats Bob in the first game of their tie-break.
    while let Some(game) = room.next_game().await {
        let has_cy = list(&game["players"]).iter().any(|it| it["name"] == "Cy");
        match has_cy && game["match"]["number"] == 3 {
            true => room.win(&game, &players[2]).await,
            false => room.play(&game, DRAWN).await,
        };
    }

    let contest = room.contest().await;
    assert_eq!(verdict(&contest["matches"][0]), json!([0, "seed"]));
    assert_eq!(verdict(&contest["matches"][1]), json!([2, "tie_break"]));
    let rows = room.sheet("matches.csv").await.columns(&["winner", "decision", "games drawn"]);
    assert_eq!(rows[..2], ["Ann,seed,6", "Cy,tie_break,3"]);
    let last = room.watcher.get(&format!("/games/{}", text(&contest["matches"][0]["game"]))).await;
    assert_eq!(last["match"]["decision"], "seed");
}

#[tokio::test]
async fn a_bots_terminal_calls_a_tie_break_by_its_name() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let host = node.guest("Host").await;
    let room = Room::open(&host, &[], json!({"format": "double-elimination", "games": 2})).await;
    // Whoever opens wins, so every match stays tied.
    let runners = ["A", "B", "C"]
        .map(|name| node.client(&["connect", room.code(), &bot("first.py"), "--name", name]));
    host.until(&room.lobby, |it| list(&it["players"]).len() == 3).await;

    room.order("start").await;
    room.contest_once("finished").await;

    for runner in &runners {
        runner.says("Tie-break game 4").await;
        runner.says("seed").await;
        let output = runner.output();
        assert!(output.contains("Game 2 of 2") && !output.contains("Game 3"), "{output}");
    }
}

#[tokio::test]
async fn a_contest_lists_its_byes() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let players = guests(&node, ["Ann", "Bob", "Cy"]).await;
    let room = Room::started(&node, &players, json!({"format": "swiss"})).await;

    let contest = room.favourites_win().await;

    assert_eq!(contest["byes"], json!([{"round": 1, "player": 2}, {"round": 2, "player": 1}]));
    assert_eq!(by_seed(&contest, "byes"), json!([0, 1, 1]));
    assert_eq!(by_seed(&contest, "points"), json!([2.0, 1.0, 1.0]));
}
