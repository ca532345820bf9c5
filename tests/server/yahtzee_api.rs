//! The stateless Yahtzee REST API.

use crate::support::*;

const IDS: &str = "ones twos threes fours fives sixes sum bonus three-of-a-kind four-of-a-kind full-house small-straight large-straight chance yahtzee total";

async fn send(user: &User, path: &str, game: &Value) -> (u16, Value) {
    User::answer(
        user.request(if path == "roll" { "POST" } else { "PUT" }, &format!("/api/game/{path}"))
            .json(game),
    )
    .await
}

fn with_dice(mut game: Value, dice: [u8; 5]) -> Value {
    game["round"]["dice"] = dice.map(|value| json!({"locked": true, "value": value})).into();
    game
}

fn points(game: &Value) -> String {
    list(&game["scorecard"])
        .iter()
        .map(|row| row["points"].to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

#[tokio::test]
async fn a_whole_game_follows_the_conventions_for_null_and_zero() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let user = node.visitor();
    let (_, mut game) = User::answer(user.request("GET", "/api/game")).await;
    assert_eq!(
        list(&game["scorecard"]).iter().map(|row| text(&row["id"])).collect::<Vec<_>>().join(" "),
        IDS
    );
    assert!(
        game["round"]["turn"] == 1
            && game["scorecard"][13]["points"].is_u64()
            && game["scorecard"][6].get("locked").is_none()
    );
    game["mine"] = json!("kept");
    for turn in [2, 3] {
        game = send(&user, "roll", &with_dice(game, [1, 2, 3, 4, 6])).await.1;
        assert_eq!(
            (points(&game), &game["round"]["turn"]),
            ("1 2 3 4 0 6 null null null null null 30 null 16 null null".into(), &json!(turn))
        );
    }
    assert_eq!(send(&user, "roll", &game).await, (422, json!("Only allowed 3 turns per round")));

    let summaries =
        |game: &Value| [6, 7, 15].map(|row| game["scorecard"][row]["points"].to_string()).join(" ");
    let mut unlucky = game.clone();
    for id in IDS.split(' ').take(6) {
        unlucky = send(&user, &format!("select/{id}"), &with_dice(unlucky, [1; 5])).await.1;
    }
    assert_eq!(summaries(&unlucky), "5 0 5");
    for (id, face, expected) in [
        ("full-house", 5, "null null 0"),
        ("sixes", 6, "30 null 30"),
        ("fives", 5, "55 null 55"),
        ("twos", 2, "65 35 100"),
    ] {
        game = send(&user, &format!("select/{id}"), &with_dice(game, [face; 5])).await.1;
        assert_eq!(
            (summaries(&game), &game["round"]["turn"], &game["round"]["dice"][0]["locked"]),
            (expected.into(), &json!(1), &json!(false))
        );
    }
    for (id, body) in [("twos", &game), ("sum", &game), ("Ones", &game), ("ones", &json!({}))] {
        assert_eq!(
            send(&user, &format!("select/{id}"), body).await,
            (422, json!("Invalid attempt to select an invalid score item"))
        );
    }
    for id in "ones threes fours three-of-a-kind four-of-a-kind small-straight large-straight chance yahtzee".split(' ') {
        game = send(&user, &format!("select/{id}"), &with_dice(game, [3; 5])).await.1;
    }
    assert_eq!(
        (points(&game), &game["mine"]),
        ("0 10 15 0 25 30 80 35 15 15 0 0 0 15 50 210".into(), &json!("kept"))
    );
    assert_eq!(game, with_dice(game.clone(), [3; 5]));
}

#[tokio::test]
async fn impossible_input_is_refused_by_its_fields_name() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let user = node.visitor();
    let (_, game) = User::answer(user.request("GET", "/api/game")).await;
    for (pointer, value, field) in [
        ("/round/dice", json!(list(&game["round"]["dice"])[..4]), "round.dice "),
        ("/round/dice/2/value", json!(9), "round.dice[2].value"),
        ("/round/turn", json!(0), "round.turn"),
        ("/scorecard", json!([]), "scorecard "),
        ("/scorecard/3/id", json!("ones"), "scorecard[3].id"),
        ("/scorecard/0/locked", json!("yes"), "scorecard[0].locked"),
    ] {
        let mut broken = game.clone();
        *broken.pointer_mut(pointer).unwrap() = value;
        for path in ["roll", "select/chance"] {
            let (status, message) = send(&user, path, &broken).await;
            assert!(status == 422 && text(&message).starts_with(field), "{status} {message}");
        }
    }
    assert_eq!(User::answer(user.request("POST", "/api/game/roll").body("{oops")).await.0, 400);
}
