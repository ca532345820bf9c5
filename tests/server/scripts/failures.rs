//! Scripts that misbehave in a way that no random check finds.

use super::serve;
use crate::support::{Database, Duel, json, list, text};

/// Six digits in turn. After one particular six, it does `MISCHIEF`, which is on line 8.
const LOCK: &str = r#"export const name = "lock", title = "Lock", seats = [2, 2], longest = 7;
export const start = () => "";
export const turn = (state) => (state.length < 7 ? state.length % 2 : null);
export const legal = () => [..."0123456789"];
export const scores = () => [1, 0];
let opened = 0;
function open(state) {
  if (state === "314159") { MISCHIEF }
  return state;
}
"#;
const IN_PLAY: &str = "export const play = (state, move) => open(state + move);";
const IN_DRAW: &str = "export const play = (state, move) => state + move, draw = open;";
const CODE: [&str; 6] = ["3", "1", "4", "1", "5", "9"];

#[tokio::test]
async fn a_failure_ends_that_game_with_no_winner_and_no_rating_and_the_match_goes_on() {
    for (mischief, place) in [("null.x", IN_PLAY), ("for (;;);", IN_PLAY), ("null.x", IN_DRAW)] {
        let database = Database::sqlite();
        let mut node =
            serve(&database, &[("lock.js", &(LOCK.replace("MISCHIEF", mischief) + place))]).await;
        let players = [node.account("ann").await, node.account("bob").await];
        let other = Duel::of_guests(&node, json!({"ruleset": "lock"})).await;
        let duel =
            Duel::between(players, json!({"ruleset": "lock", "rated": true, "games": 2})).await;
        let game = duel.play(&CODE).await;
        assert_eq!(game["result"], json!({"winner": null, "ranks": [1, 1], "reason": "abandoned"}));
        assert_eq!([&game["remark"], &game["rated"]], [&json!("broken"), &json!(false)]);
        assert!(text(&game["failure"]).starts_with("lock, line 8: "), "{game}");
        assert_eq!(duel.players[0].get("/rankings/lock").await["ratings"], json!([]));

        let next = format!("/games/{}", text(&game["match"]["next"]));
        assert_eq!(duel.players[1].play(&next, 0, "1").await["state"], "1");
        assert_eq!(other.play(&["1"; 7]).await["result"]["winner"], 0);
        node.restart().await;
        assert_eq!(duel.players[0].get(&duel.game).await, game);
    }
}

#[tokio::test]
async fn a_script_that_keeps_a_count_of_its_own_still_gives_the_same_positions() {
    let database = Database::sqlite();
    let source = LOCK.replace("MISCHIEF", "return `31415${opened++}`;") + IN_PLAY;
    let node = serve(&database, &[("lock.js", &source)]).await;
    for _ in 0..3 {
        let duel = Duel::of_guests(&node, json!({"ruleset": "lock"})).await;
        assert_eq!(duel.play(&CODE).await["state"], "314150");
    }
}

on_both_databases! {
    async fn games_that_chance_ends_before_any_move_finish_their_match(database) {
        let source = r#"export const name = "toss", title = "Toss", seats = [2, 2], longest = 1;
            export const start = () => null, play = (_, side) => side, legal = () => ["0", "1"];
            export const turn = (side) => (side === null ? "chance" : null);
            export const scores = (side) => [1 - side, +side];"#;
        let node = serve(&database, &[("toss.js", source)]).await;
        let duel = Duel::of_guests(&node, json!({"ruleset": "toss", "games": 5})).await;
        let stats = duel.players[0].final_stats(&duel.lobby).await;
        let games = list(&stats["matches"][0]["games"]);
        assert_eq!(games.len(), 5);
        assert!(games.iter().all(|game| game["finished"] == true && list(&game["moves"]).len() == 1));
    }
}
