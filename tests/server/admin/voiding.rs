use super::{log, managed, moderated};
use crate::support::{Database, Duel, Node, User, Value, json, list, text};

run_on_both_databases!(voiding_leaves_everyone_as_if_the_cheat_had_never_played);

async fn beat(winner: &User, loser: &User, rated: bool) -> Duel {
    let duel = Duel::between(
        [winner.clone(), loser.clone()],
        json!({"ruleset": "connect-four", "rated": rated}),
    )
    .await;
    duel.play(&["1", "2", "1", "2", "1", "2", "1"]).await;
    winner.final_stats(&duel.lobby).await;
    duel
}

async fn accounts<const N: usize>(node: &Node, names: [&str; N]) -> [User; N] {
    let made = futures_util::future::join_all(names.map(|name| node.account(name))).await;
    made.try_into().ok().unwrap()
}

async fn record(user: &User) -> Value {
    user.get(&format!("/players/{}?scripts=true", user.id)).await["records"][0].clone()
}

async fn voiding_leaves_everyone_as_if_the_cheat_had_never_played(database: Database) {
    let (node, admin) = moderated(&database).await;
    // The twins play the same games, but for those of the cheat.
    let [ann, bob, cheat, twin_of_ann, twin_of_bob] =
        accounts(&node, ["Ann", "Bob", "Eve", "Anna", "Bobby"]).await;
    let voided = beat(&cheat, &ann, true).await;
    beat(&ann, &bob, true).await;
    beat(&cheat, &bob, true).await;
    beat(&bob, &ann, true).await;
    beat(&twin_of_ann, &twin_of_bob, true).await;
    beat(&twin_of_bob, &twin_of_ann, true).await;
    beat(&cheat, &admin, false).await;
    let in_play =
        Duel::between([cheat.clone(), ann.clone()], json!({"ruleset": "uttt", "rated": true}))
            .await;
    let standings = ann.get(&format!("{}/standings.csv", voided.lobby)).await;

    let void = format!("{}/void", managed(&cheat));
    assert_eq!(admin.post(&void, json!({})).await, json!({"games": 2, "matches_in_play": 1}));
    assert_eq!(admin.post(&void, json!({})).await["games"], 0);
    for (user, twin) in [(&ann, &twin_of_ann), (&bob, &twin_of_bob)] {
        let (own, twins) = (record(user).await, record(twin).await);
        for count in ["games", "wins", "losses"] {
            assert_eq!(own[count], twins[count], "{count}");
        }
        for figure in ["rating", "deviation", "games"] {
            let [own, twins] = [&own, &twins].map(|it| it["rating"][figure].as_f64().unwrap());
            assert!((own - twins).abs() < 0.01, "{figure}: {own} and {twins}");
        }
        assert_eq!(list(&own["history"]).len(), 2);
    }
    let left = record(&cheat).await;
    assert_eq!((&left["games"], &left["rating"]), (&json!(1), &Value::Null));
    assert_eq!(ann.get(&voided.game).await["remark"], "voided");
    assert_eq!(ann.get(&format!("{}/standings.csv", voided.lobby)).await, standings);
    assert_eq!(ann.get(&in_play.game).await["result"], Value::Null);
    assert_eq!(log(&admin).await, ["Root: void_games Eve (2 games of Connect Four)"]);

    // Someone who is banned is out of the rankings until they are pardoned.
    let is_ranked = async || {
        let rankings = ann.get("/rankings/connect-four").await;
        list(&rankings["ratings"]).iter().any(|line| text(&line["player"]["id"]) == bob.id)
    };
    admin.put(&format!("{}/ban", managed(&bob)), Value::Null).await;
    assert!(!is_ranked().await);
    admin.delete(&format!("{}/ban", managed(&bob))).await;
    assert!(is_ranked().await);
}
