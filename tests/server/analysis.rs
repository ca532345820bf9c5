use crate::support::*;

#[tokio::test]
async fn a_game_is_analysed_only_once_it_is_over() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let duel = Duel::of_guests(&node, json!({"ruleset": "tictactoe"})).await;
    let (ann, analysis) = (&duel.players[0], format!("{}/analysis", duel.game));
    assert_eq!(ann.refusal("GET", &analysis, Value::Null).await, "409 conflict");
    assert_eq!(
        ann.refusal("GET", &format!("{}/hint", duel.game), Value::Null).await,
        "403 forbidden"
    );
    duel.win().await;
    let done = ann.until(&analysis, |it| it["complete"] == true).await;
    let grades: Vec<String> =
        list(&done["decisions"]).iter().map(|it| text(&it["grade"])).collect();
    assert_eq!(
        (grades.join(" "), &done["decisions"][1]["best"]),
        ("best blunder best best best".into(), &json!("1,1"))
    );
}

#[tokio::test]
async fn any_position_can_be_shown_and_played_on_against_the_house_with_hints() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let (ann, moves) = (node.guest("Ann").await, json!(["0,0", "1,0", "0,1", "1,1"]));
    let frames =
        ann.post("/positions", json!({"ruleset": "tictactoe", "moves": moves, "from": 3})).await;
    assert_eq!((list(&frames["frames"]).len(), &frames["frames"][1]["turn"]), (2, &json!(0)));
    for (roll, entries) in [(false, 2), (true, 3)] {
        let line =
            json!({"ruleset": "yahtzee", "moves": ["dice 1,2,3,4,6", "roll 4"], "roll": roll});
        let moves = ann.post("/positions", line).await["moves"].clone();
        assert_eq!(list(&moves).len(), entries);
        assert!(!roll || text(&moves[2]).starts_with("dice 1,2,3,4,"));
    }
    assert_eq!(
        ann.refusal("POST", "/analysis", json!({"ruleset": "tictactoe", "moves": ["0,0", "0,0"]}))
            .await,
        "422 illegal_move"
    );
    let lobby = ann.host(json!({"ruleset": "tictactoe", "opening": moves})).await;
    ann.join(&lobby).await;
    ann.post(&format!("{lobby}/house"), json!({"level": "hard"})).await;
    let game = ann.start(&lobby, json!({})).await;
    assert_eq!(
        ann.get(&format!("{game}/hint")).await,
        json!({"best": "0,2", "exact": true, "values": [1.0, 0.0]})
    );

    let file = format!("not a game\r\n{}\r\n", ann.get(&format!("{game}/record")).await);
    let (_, upload) = User::answer(ann.request("POST", "/api/v1/records").body(file)).await;
    assert_eq!(
        (&upload["records"][0]["moves"], &upload["problems"][0]["line"]),
        (&moves, &json!(1))
    );
}
