//! Draws by agreement, calling off, and undoing.

use super::{act, records, refusal, tic_tac_toe};
use crate::support::*;

async fn agreed_draw(database: Database) {
    let mut node = Node::start(&database).await;
    let players = [node.account("ann").await, node.account("bob").await];
    let duel = Duel::between(players, json!({"ruleset": "tictactoe", "rated": true})).await;
    let ([ann, bob], game) = (&duel.players, &duel.game);
    assert_eq!(refusal(ann, game, "draw").await, "409 conflict");
    duel.play(&["0,0", "1,1"]).await;

    // Asking twice is one offer, and never its own acceptance.
    act(ann, game, "draw").await;
    assert_eq!(act(ann, game, "draw").await["draw_offer"], 0);
    assert!(bob.ok("DELETE", &format!("{game}/draw"), Value::Null).await["draw_offer"].is_null());
    assert_eq!(refusal(ann, game, "draw").await, "409 conflict");

    act(bob, game, "draw").await;
    assert!(ann.play(game, 2, "0,1").await["draw_offer"].is_null());
    act(ann, game, "draw").await;
    node.restart().await;
    let ended = act(bob, game, "draw").await;
    assert_eq!(ended["result"], json!({"winner": null, "ranks": [1, 1], "reason": "resign"}));
    assert_eq!((&ended["ending"], &ended["match"]["draws"]), (&json!("agreed_draw"), &json!(1)));
    assert_eq!(act(bob, game, "draw").await, ended);

    let record = &records(ann).await[0];
    assert_eq!((&record["draws"], &record["rating"]["games"]), (&json!(1), &json!(1)));
    let file = ann.get(&format!("{game}/record")).await.to_string();
    assert_eq!(parlor_rules::read_games(file.as_bytes()).records.len(), 1);
}

on_both_databases! {
    async fn a_draw_is_offered_turned_down_and_agreed(database) {
        agreed_draw(database).await;
    }
}

#[tokio::test]
async fn a_game_can_be_called_off_only_until_both_have_moved() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let early = Duel::of_guests(&node, json!({"ruleset": "tictactoe", "games": 3})).await;
    assert_eq!(early.play(&["0,0"]).await["actions"], json!([["call_off"], ["call_off"]]));
    let ended = act(&early.players[1], &early.game, "call-off").await;
    let summary =
        json!([ended["ending"], ended["ended_by"], ended["remark"], ended["match"]["next"]]);
    assert_eq!(summary, json!(["aborted", 1, "called_off", null]));
    assert_eq!(act(&early.players[1], &early.game, "call-off").await, ended);
    assert_eq!(records(&early.players[0]).await, json!([]));

    let late = Duel::of_guests(&node, json!({"ruleset": "tictactoe", "games": 3})).await;
    late.play(&["0,0", "1,0"]).await;
    assert_eq!(refusal(&late.players[0], &late.game, "call-off").await, "409 conflict");
    let second = format!("/games/{}", text(&late.win().await["match"]["next"]));
    assert_eq!(refusal(&late.players[1], &second, "call-off").await, "409 conflict");
    assert_eq!(refusal(&node.guest("Eve").await, &second, "call-off").await, "403 not_a_player");
}

#[tokio::test]
async fn a_move_against_the_house_is_undone_once_and_makes_the_game_practice() {
    let database = Database::sqlite();
    let mut node = Node::start(&database).await;
    let ann = node.guest("Ann").await;
    let lobby = ann.host(json!({"ruleset": "tictactoe"})).await;
    ann.join(&lobby).await;
    ann.post(&format!("{lobby}/house"), json!({"level": "hard"})).await;
    let game = ann.start(&lobby, json!({})).await;
    let undo = format!("{game}/undo");
    assert_eq!(ann.refusal("POST", &undo, json!({"version": 0})).await, "409 conflict");

    let mut views = vec![ann.get(&game).await];
    for ply in [0, 2] {
        ann.play(&game, ply, &text(&views[ply / 2]["legal"][0])).await;
        views.push(ann.until(&game, |game| list(&game["moves"]).len() == ply + 2).await);
    }
    for _ in 0..2 {
        let undone = ann.post(&undo, json!({"version": views[2]["version"]})).await;
        assert_eq!((&undone["moves"], &undone["turn"]), (&views[1]["moves"], &json!(0)));
    }
    node.restart().await;
    let again = ann.get(&game).await;
    assert_eq!((&again["moves"], &again["remark"]), (&views[1]["moves"], &json!("practice")));
    ann.post(&format!("{game}/forfeit"), json!({"reason": "resign"})).await;
    assert_eq!(records(&ann).await, json!([]));

    let duel = tic_tac_toe(&node).await;
    duel.play(&["0,0"]).await;
    let undo = format!("{}/undo", duel.game);
    assert_eq!(duel.players[0].refusal("POST", &undo, json!({"version": 1})).await, "409 conflict");
}

#[tokio::test]
async fn taking_over_at_a_shared_screen_takes_whichever_seat_the_house_has() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let ann = node.guest("Ann").await;
    let lobby = ann.host(json!({"ruleset": "uttt"})).await;
    ann.join(&lobby).await;
    let game = ann.start(&lobby, json!({"shared_screen": true})).await;
    let autoplay = format!("{game}/autoplay");
    ann.post(&autoplay, json!({"mode": "game"})).await;
    ann.until(&game, |game| game["turn"] == 1).await;
    assert_eq!(
        ann.post(&autoplay, json!({"mode": "off"})).await["autoplay"],
        json!(["off", "off"])
    );
}

#[tokio::test]
async fn whoever_is_deleted_while_their_forfeit_awaits_an_answer_loses_at_once() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let ann = node.account("ann").await;
    let rook = ann.becoming("/me/bots", json!({"name": "Rook"})).await;
    let settings = json!({"ruleset": "tictactoe", "bot_move_time_ms": 600_000});
    let duel = Duel::between([rook.clone(), node.guest_bot("Pawn").await], settings).await;
    let pending = rook.post(&format!("{}/forfeit", duel.game), json!({"reason": "crash"})).await;
    assert!(pending["result"].is_null());

    ann.ok("DELETE", &format!("/me/bots/{}", rook.id), Value::Null).await;
    let result = ann.get(&duel.game).await["result"].clone();
    assert_eq!(result, json!({"winner": 1, "ranks": [2, 1], "reason": "crash"}));
}
