//! Rematches, and rated games between strangers.

use crate::support::*;

async fn offered_and_accepted(database: Database) {
    let node = Node::start(&database).await;
    let duel =
        Duel::of_guests(&node, json!({"ruleset": "tictactoe", "move_time_ms": 90_000})).await;
    let [ann, bob] = &duel.players;
    let (path, first) = (format!("{}/rematch", duel.lobby), json!({"contest": 1}));
    assert_eq!(bob.refusal("POST", &path, first.clone()).await, "409 already_started");
    duel.win().await;
    assert_eq!(
        node.guest("Eve").await.refusal("POST", &path, first.clone()).await,
        "403 not_a_player"
    );

    for _ in 0..2 {
        let contest = bob.post(&path, first.clone()).await["contest"].clone();
        assert_eq!((&contest["number"], &contest["rematch"]), (&json!(1), &json!([1])));
    }
    assert_eq!(ann.ok("DELETE", &path, Value::Null).await["contest"]["rematch"], json!([]));

    // Bob agrees to the game that they had, whatever the host has set since.
    bob.post(&path, first.clone()).await;
    ann.ok("PATCH", &duel.lobby, json!({"move_time_ms": 1})).await;
    for _ in 0..2 {
        let contest = ann.post(&path, first.clone()).await["contest"].clone();
        let summary = json!([
            contest["number"],
            contest["players"][0]["id"],
            contest["settings"]["move_time_ms"]
        ]);
        assert_eq!(summary, json!([2, bob.id, 90_000]));
    }
}

async fn rated_strangers(database: Database) {
    let node = Node::start(&database).await;
    let (ann, bob) = (node.account("ann").await, node.account("bob").await);
    let rook = ann.becoming("/me/bots", json!({"name": "Rook"})).await;
    let guest = node.guest("Guest").await;
    let rated = json!({"ruleset": "tictactoe", "rated": true});
    assert_eq!(guest.refusal("POST", "/quick-match", rated.clone()).await, "422 invalid");

    assert_eq!(ann.post("/quick-match", rated.clone()).await["waiting"], true);
    assert_eq!(rook.post("/quick-match", rated.clone()).await["waiting"], true);
    assert_eq!(guest.post("/quick-match", json!({"ruleset": "tictactoe"})).await["waiting"], true);
    let met = bob.post("/quick-match", rated).await;
    assert_eq!(met["host"]["id"], ann.id);
    assert_eq!(bob.get(&format!("/games/{}", text(&met["games"][0]))).await["rated"], true);
}

on_both_databases! {
    async fn a_rematch_is_an_offer_that_either_can_make(database) {
        offered_and_accepted(database).await;
    }

    async fn a_rated_quick_match_pairs_only_different_accounts_that_ask_for_one(database) {
        rated_strangers(database).await;
    }
}

#[tokio::test]
async fn an_offer_ends_when_either_player_goes() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let duel = super::tic_tac_toe(&node).await;
    let [ann, bob] = &duel.players;
    duel.win().await;
    let path = format!("{}/rematch", duel.lobby);
    bob.post(&path, json!({"contest": 1})).await;
    let left = bob.ok("DELETE", &format!("{}/players/{}", duel.lobby, bob.id), Value::Null).await;
    assert_eq!(left["contest"]["rematch"], json!([]));
    assert_eq!(ann.refusal("POST", &path, json!({"contest": 1})).await, "409 conflict");
}
