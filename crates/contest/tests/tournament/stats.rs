use parlor_contest::stats::{Stats, Winner};
use serde_json::json;

#[test]
fn stats_keep_their_shape_on_the_wire() {
    let game = |id, finished, winner| json!({"id": id, "finished": finished, "winner": winner, "moves": ["1,1"], "timing": 7});
    let wire = json!({
        "started": true,
        "finished": false,
        "options": {"maxGames": 3},
        "matches": [{
            "id": "m",
            "state": "playing",
            "winner": null,
            "players": [{"token": "-1", "gamesWon": 1}, {"token": "Bo", "gamesWon": 0}],
            "games": [game(1, true, json!("-1")), game(2, true, json!(-1)), game(3, false, json!(null))],
        }],
        "ranking": {"players": ["-1", "Bo"]},
    });
    let stats: Stats = serde_json::from_str(&wire.to_string()).unwrap();
    let winners: Vec<Winner> = stats.matches[0].games.iter().map(|g| g.winner.clone()).collect();
    assert_eq!(winners, [Winner::Player("-1".into()), Winner::Tie, Winner::Undecided]);
    assert_eq!(serde_json::to_value(&stats).unwrap(), wire);
}

#[test]
fn no_other_number_is_a_winner() {
    assert!(["0", "-2", "1.5"].iter().all(|text| serde_json::from_str::<Winner>(text).is_err()));
}
