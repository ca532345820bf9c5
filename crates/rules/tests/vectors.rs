//! Games and logs made by socialgorithm's own programs. They are not ours to ship, so these tests
//! run only when `PARLOR_VECTORS` names a folder that holds them.

use std::path::PathBuf;

use parlor_rules::{Position, Ruleset, Seat, read_games};

fn read(name: &str) -> Vec<u8> {
    let folder = PathBuf::from(std::env::var_os("PARLOR_VECTORS").expect("PARLOR_VECTORS is set"));
    std::fs::read(folder.join(name)).expect("a vector file")
}

#[test]
#[ignore = "needs PARLOR_VECTORS"]
fn vectors_of_uttt_games() {
    let games: Vec<serde_json::Value> =
        serde_json::Deserializer::from_slice(&read("uttt-games.jsonl"))
            .into_iter()
            .map(Result::unwrap)
            .collect();
    assert_eq!(games.len(), 160);
    for game in games {
        let mut position = Position::new(Ruleset::Uttt, 2).unwrap();
        for (text, legal) in
            game["moves"].as_array().unwrap().iter().zip(game["legal"].as_array().unwrap())
        {
            assert_eq!(position.legal().len(), *legal, "seed {}", game["seed"]);
            position.play(text.as_str().unwrap()).unwrap();
        }
        assert_eq!(
            ["first", "second", "tie"][position.result().unwrap().winner.map_or(2, Seat::index)],
            game["result"]
        );
    }
}

#[test]
#[ignore = "needs PARLOR_VECTORS"]
fn vectors_of_uabc_logs() {
    for (name, games, finished) in [
        ("2018", 3, 3),
        ("current", 3, 3),
        ("illegal-move", 2, 2),
        ("practice-2017", 2, 2),
        ("timeout", 2, 2),
        ("tictactoe", 4, 4),
    ] {
        let reading = read_games(&read(&format!("uabc-logs/{name}.log")));
        let ended = reading.records.iter().filter(|record| record.result.is_some()).count();
        assert_eq!(
            (reading.records.len(), ended, reading.damage),
            (games, finished, vec![]),
            "{name}"
        );
    }
}
