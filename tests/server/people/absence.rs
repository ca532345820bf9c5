//! Staying away for more than the minute that a person is waited for.

use super::{act, following, records, refusal, tic_tac_toe};
use crate::support::*;

/// The cases share one server, and so one minute.
#[tokio::test]
async fn whoever_stays_away_can_be_claimed_from_or_is_played_for() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    tokio::join!(
        claim_or_call_off(&node, "claim"),
        claim_or_call_off(&node, "call-off"),
        a_return_ends_the_claim(&node),
        played_for_at_a_table(&node),
        forfeit_at_a_rated_table(&node),
    );
}

/// Bob closes his tab when it is his turn.
async fn deserted(node: &Node) -> Duel {
    let duel = tic_tac_toe(node).await;
    let bobs_tab = following(&duel.players[1]).await;
    duel.play(&["0,0", "1,0", "0,1"]).await;
    drop(bobs_tab);

    let (ann, company) = (&duel.players[0], format!("{}/company", duel.game));
    let away = ann.until(&company, |it| bobs_absence(it).is_some()).await;
    assert_eq!(bobs_absence(&away).unwrap()["rule"], "claim");
    for action in ["claim", "call-off"] {
        assert_eq!(refusal(ann, &duel.game, action).await, "409 conflict");
    }
    ann.until(&company, |it| bobs_absence(it).is_some_and(|it| it["wait_ms"] == 0)).await;
    duel
}

fn bobs_absence(company: &Value) -> Option<&Value> {
    list(&company["absences"]).iter().find(|absence| absence["seat"] == 1)
}

async fn claim_or_call_off(node: &Node, action: &str) {
    let duel = deserted(node).await;
    let ann = &duel.players[0];
    assert!(ann.get(&duel.game).await["result"].is_null(), "it waits for as long as Ann does");
    let ended = act(ann, &duel.game, action).await;
    assert_eq!(act(ann, &duel.game, action).await, ended);

    let wins = records(ann).await[0]["wins"].clone();
    let summary =
        json!([ended["result"]["winner"], ended["result"]["reason"], ended["ending"], wins]);
    match action {
        "claim" => assert_eq!(summary, json!([0, "abandoned", "claimed", 1])),
        _ => assert_eq!(summary, json!([null, "abandoned", "deserted", null])),
    }
}

async fn a_return_ends_the_claim(node: &Node) {
    let duel = deserted(node).await;
    let _back = following(&duel.players[1]).await;
    assert_eq!(refusal(&duel.players[0], &duel.game, "claim").await, "409 conflict");
}

/// The first of three leaves before their first move. The others stay, on another page.
async fn table(players: &[User; 3], rated: bool) -> (String, [Socket; 2]) {
    let lobby = players[1].host(json!({"ruleset": "yahtzee", "rated": rated})).await;
    for player in players {
        player.join(&lobby).await;
    }
    let staying = [following(&players[1]).await, following(&players[2]).await];
    (players[1].start(&lobby, json!({})).await, staying)
}

async fn score(user: &User, game: &str) -> Value {
    let view = user.get(game).await;
    let row = list(&view["legal"]).iter().map(text).find(|it| it.starts_with("score")).unwrap();
    user.play(game, list(&view["moves"]).len(), &row).await
}

async fn played_for_at_a_table(node: &Node) {
    let players = [node.guest("Ann").await, node.guest("Bob").await, node.guest("Cy").await];
    let (game, _staying) = table(&players, false).await;
    let [ann, bob, cy] = &players;
    let away = bob.until(&format!("{game}/company"), |it| it["absences"] != json!([])).await;
    assert_eq!(
        (&away["absences"][0]["seat"], &away["absences"][0]["rule"]),
        (&json!(0), &json!("played_for"))
    );

    let played = bob.until(&game, |game| game["turn"] == 1).await;
    assert!(played["forfeits"] == json!([]) && played["automatic"] != json!([]), "{played}");

    let _back = following(ann).await;
    score(bob, &game).await;
    score(cy, &game).await;
    let own = score(ann, &game).await;
    assert_eq!((&own["automatic"], &own["turn"]), (&played["automatic"], &json!(1)));
}

async fn forfeit_at_a_rated_table(node: &Node) {
    let players = [node.account("ann").await, node.account("bob").await, node.account("cy").await];
    let (game, _staying) = table(&players, true).await;
    let view = players[1].until(&game, |game| game["forfeits"] != json!([])).await;
    assert_eq!(view["forfeits"], json!([{"seat": 0, "reason": "abandoned", "detail": ""}]));
}
