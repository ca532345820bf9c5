//! Which games reach a player's record and rating.

use super::people::{accounts, assert_ratings, bot_of, owned_bots, rating, record, tally};
use super::room::{DRAWN, FIRST_WINS, Room, forfeit};
use crate::model::glicko::Ladder;
use crate::support::*;

const DAY_MS: u64 = 24 * 3_600_000;

#[tokio::test]
async fn a_game_against_someone_who_has_closed_the_tab_changes_no_rating_and_no_record() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let players = accounts(&node, ["host", "gone"]).await;
    let settings = json!({"rated": true, "move_time_ms": 1_000});
    let room = Room::started_by(&players[0], &players, settings).await;

    let game = room.play(&room.game().await, &["1,1"]).await;
    let ended = room.ended(&game).await;

    assert_eq!((&ended["result"]["winner"], &ended["remark"]), (&json!(0), &json!("unplayed")));
    assert_eq!(ended["match"]["wins"], json!([1, 0]));
    for player in &players {
        assert_eq!((tally(player).await, rating(player).await), ([0; 4], Value::Null));
        let listed = player.get(&format!("/players/{}/games", player.id)).await["games"][0].clone();
        assert_eq!((&listed["outcome"], &listed["remark"]), (&json!("other"), &json!("unplayed")));
    }
}

#[tokio::test]
async fn a_match_is_rated_only_for_the_games_in_which_both_moved() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let [ann, bob] = accounts(&node, ["ann", "bob"]).await;
    let settings = json!({"rated": true, "games": 3});
    let room = Room::started(&node, &[ann.clone(), bob.clone()], settings).await;

    let unplayed = forfeit(&bob, &room.game().await, "resign").await;
    let game = room.play(&room.game().await, &DRAWN[..2]).await;
    let played = forfeit(&bob, &game, "resign").await;
    let game = room.play(&room.game().await, &DRAWN[..1]).await;
    room.leave(&bob).await;

    assert_eq!((&unplayed["remark"], &played["remark"]), (&json!("unplayed"), &Value::Null));
    assert_eq!(room.ended(&game).await["remark"], "unplayed");
    assert_eq!(room.contest_once("finished").await["matches"][0]["wins"], json!([3, 0]));
    assert_eq!((tally(&ann).await, tally(&bob).await), ([1, 1, 0, 0], [1, 0, 0, 1]));
    assert_ratings(&Ladder::of_wins(&[(&ann, &bob)]), &[&ann, &bob]).await;
}

#[tokio::test]
async fn a_host_gains_no_recorded_win_by_removing_their_opponent() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let players = accounts(&node, ["host", "bob"]).await;
    let room = Room::started_by(&players[0], &players, json!({})).await;
    let game = room.play(&room.game().await, &DRAWN[..2]).await;

    room.remove(&players[1]).await;

    assert_eq!(room.ended(&game).await["remark"], "removed");
    assert_eq!((tally(&players[0]).await, tally(&players[1]).await), ([0; 4], [0; 4]));
}

#[tokio::test]
async fn in_a_tournament_a_game_counts_though_its_loser_never_moved() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let players = accounts(&node, ["ann", "bob", "cy"]).await;
    let room = Room::started(&node, &players, json!({"rated": true})).await;
    let game = room.play(&room.game().await, &["1,1"]).await;
    let (winner, loser) = (room.seated(&game, 0), room.seated(&game, 1));

    assert_eq!(forfeit(loser, &game, "abandoned").await["remark"], Value::Null);

    assert_eq!(tally(loser).await, [1, 0, 0, 1]);
    assert_ratings(&Ladder::of_wins(&[(winner, loser)]), &[winner, loser]).await;
}

#[tokio::test]
async fn at_a_table_only_whoever_never_moved_is_left_out() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let players = accounts(&node, ["ann", "bob", "gone"]).await;
    let [ann, bob, gone] = &players;
    let room = Room::started(&node, &players, json!({"ruleset": "yahtzee", "rated": true})).await;
    let game = room.game().await;

    forfeit(gone, &game, "resign").await;
    let ranks = room.play_out(&game).await["result"]["ranks"].clone();

    let mut ladder = Ladder::default();
    let (anns, bobs) = (ranks[0].as_u64().unwrap(), ranks[1].as_u64().unwrap());
    ladder.rate(&ann.id, &bob.id, 0.5 + (bobs as f64 - anns as f64) / 2.0);
    assert_ratings(&ladder, &[ann, bob, gone]).await;
    assert_eq!((tally(ann).await[0], tally(bob).await[0], tally(gone).await[0]), (1, 1, 0));
}

#[tokio::test]
async fn a_chosen_clock_outranks_the_rule_of_absence() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let people = accounts(&node, ["ann", "bob"]).await;
    let bots = owned_bots(&node, ["Rook", "Pawn"]).await;
    let by_post = json!({"rated": true, "move_time_ms": DAY_MS, "bot_move_time_ms": DAY_MS});
    let mut patient = Vec::new();
    for players in [&people, &bots] {
        let room = Room::started(&node, players, by_post.clone()).await;
        let game = room.play(&room.game().await, &FIRST_WINS[..2]).await;
        patient.push((room, game));
    }

    // Nobody has chosen a clock here, so this game's end shows that absence has had its time.
    let others = accounts(&node, ["cy", "di"]).await;
    let room = Room::started(&node, &others, json!({"rated": true, "move_time_ms": null})).await;
    let game = room.play(&room.game().await, &FIRST_WINS[..2]).await;
    assert_eq!(room.ended(&game).await["result"]["reason"], "abandoned");

    for (room, game) in patient {
        let ended = room.play(&game, &FIRST_WINS[2..]).await;
        assert_eq!(ended["result"], json!({"winner": 0, "ranks": [1, 2], "reason": "rules"}));
    }
}

#[tokio::test]
async fn games_between_one_owners_players_are_recorded_and_not_rated() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let [ann, bob] = accounts(&node, ["ann", "bob"]).await;
    let (rook, pawn) = (bot_of(&ann, "Rook").await, bot_of(&ann, "Pawn").await);
    let mut remarks = Vec::new();
    for loser in [&pawn, &ann, &bob] {
        let players = [rook.clone(), loser.clone()];
        let room = Room::started(&node, &players, json!({"rated": true})).await;
        remarks.push(room.win(&room.game().await, &rook).await["remark"].clone());
    }

    assert_eq!(json!(remarks), json!(["same_owner", "same_owner", null]));
    assert_eq!((tally(&rook).await, tally(&pawn).await), ([3, 3, 0, 0], [1, 0, 0, 1]));
    assert_ratings(&Ladder::of_wins(&[(&rook, &bob)]), &[&rook, &pawn, &ann, &bob]).await;
}

#[tokio::test]
async fn playing_on_from_someone_elses_game_is_practice() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let [ann, visitor] = accounts(&node, ["ann", "visitor"]).await;
    let solo = async |player: &User, opening: &[Value]| {
        let settings = json!({"ruleset": "yahtzee", "opening": opening});
        let room = Room::started_by(player, std::slice::from_ref(player), settings).await;
        room.play_out(&room.game().await).await
    };

    let original = solo(&ann, &[]).await;
    let moves = list(&original["moves"]);
    let borrowed = solo(&visitor, &moves[..moves.len() - 1]).await;

    assert_eq!(borrowed["state"]["totals"], original["state"]["totals"]);
    assert_eq!((&original["remark"], &borrowed["remark"]), (&Value::Null, &json!("practice")));
    assert_eq!(record(&ann).await["best_score"], original["state"]["totals"][0]);
    assert_eq!(record(&visitor).await["best_score"], Value::Null);
    assert_eq!(tally(&visitor).await, [0; 4]);
}

#[tokio::test]
async fn a_win_from_a_chosen_opening_counts_only_in_its_match() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let players = accounts(&node, ["ann", "bob"]).await;
    let room = Room::started(&node, &players, json!({"opening": FIRST_WINS[..2]})).await;

    let ended = room.play(&room.game().await, &FIRST_WINS[2..]).await;

    assert_eq!((&ended["remark"], &ended["match"]["wins"]), (&json!("practice"), &json!([1, 0])));
    assert_eq!((tally(&players[0]).await, tally(&players[1]).await), ([0; 4], [0; 4]));
}
