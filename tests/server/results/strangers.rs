//! Strangers in a quick match get a fair start, and no say over each other.

use super::people::guests;
use super::room::{FIRST_WINS, Room, seat_of};
use crate::support::*;

/// The host waited with this wish, and the other came upon them.
async fn meeting(node: &Node, wish: Value) -> Room {
    meeting_of_wishes(node, [wish.clone(), json!({"ruleset": wish["ruleset"]})]).await
}

async fn meeting_of_wishes(node: &Node, [hosts, others]: [Value; 2]) -> Room {
    let [host, other] = guests(node, ["Waited", "Came"]).await;
    let waiting = host.post("/quick-match", hosts).await;
    let met = other.post("/quick-match", others).await;
    assert_eq!((&met["id"], &met["strangers"]), (&waiting["id"], &json!(true)));
    let lobby = format!("/lobbies/{}", text(&met["id"]));
    Room { players: vec![host.clone(), other], host, lobby, watcher: node.visitor() }
}

#[tokio::test]
async fn an_opening_that_someone_waited_with_is_not_played() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;

    let room = meeting(&node, json!({"ruleset": "tictactoe", "opening": FIRST_WINS[..4]})).await;
    let game = room.game().await;
    assert_eq!(game["moves"], json!([]));
    assert_eq!(room.play(&game, FIRST_WINS).await["remark"], Value::Null);
    room.order("start").await;
    assert_eq!(room.game().await["moves"], json!([]));

    let room = meeting(&node, json!({"ruleset": "three", "opening": ["start 3"]})).await;
    let number = room.game().await["state"]["number"].as_u64().unwrap();
    assert!((10..=9_999).contains(&number), "{number}");
}

#[tokio::test]
async fn an_opening_is_played_only_if_both_asked_for_the_same() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let wish = |number: u32| json!({"ruleset": "three", "opening": [format!("start {number}")]});

    let agreed = meeting_of_wishes(&node, [wish(7), wish(7)]).await;
    let game = agreed.game().await;
    assert_eq!((&game["moves"], seat_of(&game, &agreed.host)), (&json!(["start 7"]), Some(0)));

    let at_odds = meeting_of_wishes(&node, [wish(7), wish(8)]).await;
    assert!(at_odds.game().await["state"]["number"].as_u64().unwrap() >= 10);
}

#[tokio::test]
async fn the_opening_is_kept_for_a_game_against_the_house() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let ann = node.guest("Ann").await;
    let wish = json!({"ruleset": "three", "opening": ["start 56"]});
    let lobby = format!("/lobbies/{}", text(&ann.post("/quick-match", wish).await["id"]));

    ann.post(&format!("{lobby}/house"), json!({"level": "easy"})).await;
    let game = ann.start(&lobby, json!({})).await;

    assert_eq!(ann.get(&game).await["moves"][0], "start 56");
    assert_eq!(ann.post(&format!("{lobby}/stop"), json!({})).await["strangers"], false);
}

#[tokio::test]
async fn either_stranger_may_get_the_first_move() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let mut seats = Vec::new();
    // A fair coin fails this once in 500 million runs.
    for _ in 0..30 {
        let room = meeting(&node, json!({"ruleset": "tictactoe"})).await;
        seats.push(seat_of(&room.game().await, &room.host).unwrap());
    }
    assert!(seats.contains(&0) && seats.contains(&1), "{seats:?}");
}

#[tokio::test]
async fn whoever_waited_cannot_touch_the_game_or_the_other_player() {
    let database = Database::sqlite();
    let mut node = Node::start(&database).await;
    let room = meeting(&node, json!({"ruleset": "tictactoe"})).await;
    let other = &room.players[1];
    let game = room.game().await;
    node.restart().await;

    let attempts = [
        ("DELETE", format!("players/{}", other.id)),
        ("PUT", format!("bans/{}", other.id)),
        ("POST", "stop".to_owned()),
        ("POST", "finish".to_owned()),
        ("POST", format!("matches/{}/replay", text(&game["match"]["id"]))),
    ];
    for (method, route) in attempts {
        let refusal = room.host.refusal(method, &room.path(&route), json!({})).await;
        assert_eq!(refusal, "409 conflict", "{route}");
    }

    assert_eq!(room.win(&game, other).await["result"]["reason"], "rules");
    let replay = room.path(&format!("matches/{}/replay", text(&game["match"]["id"])));
    assert_eq!(room.host.refusal("POST", &replay, json!({})).await, "409 conflict");
    assert_eq!(room.host.post(&room.path("finish"), json!({})).await["finished"], true);
}

#[tokio::test]
async fn a_rematch_is_the_same_game_again() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let room = meeting(&node, json!({"ruleset": "tictactoe"})).await;
    let first = room.play(&room.game().await, FIRST_WINS).await;
    let settings = room.contest_once("finished").await["settings"].clone();

    let changes =
        [json!({"opening": FIRST_WINS[..4]}), json!({"move_time_ms": 1}), json!({"games": 50})];
    for change in changes {
        let for_good = room.host.refusal("PATCH", &room.lobby, change.clone()).await;
        let for_once = room.host.refusal("POST", &room.path("start"), change.clone()).await;
        assert_eq!([for_good, for_once], ["409 conflict"; 2], "{change}");
    }

    assert_eq!(room.order("start").await["settings"], settings);
    assert_eq!(room.game().await["players"][0], first["players"][1]);
}

#[tokio::test]
async fn a_stranger_who_leaves_loses() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let room = meeting(&node, json!({"ruleset": "tictactoe"})).await;
    let game = room.play(&room.game().await, &FIRST_WINS[..2]).await;

    room.leave(&room.host).await;

    let winner = room.ended(&game).await["result"]["winner"].clone();
    assert_eq!(winner, json!(seat_of(&game, &room.players[1])));
}
