//! A struck match leaves every table and rating, and nothing else is disturbed.

use super::people::{accounts, assert_ratings, delete_account, guests, record, tally};
use super::room::{DRAWN, Room, by_seed};
use super::sheet::each;
use crate::model::glicko::Ladder;
use crate::support::*;

run_on_both_databases!(
    a_struck_match_leaves_the_records_and_every_rating_that_it_bore_on,
    rating_again_still_counts_the_games_of_a_deleted_opponent,
    a_struck_score_gives_way_to_the_next_best,
);

/// A rated match in a new lobby, all of whose games the first player wins.
async fn beat(node: &Node, winner: &User, loser: &User, games: u32) -> Room {
    let players = [winner.clone(), loser.clone()];
    let room = Room::started(node, &players, json!({"rated": true, "games": games})).await;
    room.favourites_win().await;
    room
}

async fn replay_the_only_match(room: &Room) {
    room.replay(&room.contest().await["matches"][0]).await;
}

async fn a_struck_match_leaves_the_records_and_every_rating_that_it_bore_on(database: Database) {
    let mut node = Node::start(&database).await;
    let [ann, bob, cy, di] = &accounts(&node, ["ann", "bob", "cy", "di"]).await;
    let everyone = [ann, bob, cy, di];
    beat(&node, di, bob, 1).await;
    let room = beat(&node, ann, bob, 2).await;
    // The struck games reach Di only through Bob and Cy.
    beat(&node, bob, cy, 1).await;
    beat(&node, cy, di, 1).await;
    let others = [(di, bob), (bob, cy), (cy, di)];

    replay_the_only_match(&room).await;
    assert_ratings(&Ladder::of_wins(&others), &everyone).await;
    assert_eq!((tally(ann).await, tally(bob).await), ([0; 4], [2, 1, 0, 1]));
    assert_eq!(list(&ann.get("/rankings/tictactoe").await["ratings"]).len(), 3);

    // The replay is itself struck, with one game over and one in play.
    room.win(&room.game().await, ann).await;
    room.play(&room.game().await, &DRAWN[..2]).await;
    replay_the_only_match(&room).await;
    node.restart().await;
    let game = room.game().await;
    assert_ratings(&Ladder::of_wins(&others), &everyone).await;

    room.win(&game, bob).await;
    room.win(&room.game().await, bob).await;
    let all = [&others[..], &[(bob, ann), (bob, ann)]].concat();
    assert_ratings(&Ladder::of_wins(&all), &everyone).await;
    assert_eq!(tally(ann).await, [2, 0, 0, 2]);
    let listed = ann.get(&format!("/players/{}/games", ann.id)).await["games"].clone();
    let struck = list(&listed).iter().filter(|it| it["remark"] == "struck");
    assert_eq!(struck.map(|it| text(&it["outcome"])).collect::<Vec<_>>(), ["other"; 4]);
    let wins = ann.get(&format!("/players/{}/games?outcome=win", ann.id)).await;
    assert_eq!(wins["games"], json!([]));
}

async fn rating_again_still_counts_the_games_of_a_deleted_opponent(database: Database) {
    let node = Node::start(&database).await;
    let [ann, bob, gone, di] = &accounts(&node, ["ann", "bob", "gone", "di"]).await;
    beat(&node, gone, di, 1).await;
    let room = beat(&node, ann, bob, 1).await;
    beat(&node, bob, gone, 1).await;
    beat(&node, gone, di, 1).await;
    delete_account(gone).await;

    replay_the_only_match(&room).await;

    let ladder = Ladder::of_wins(&[(gone, di), (bob, gone), (gone, di)]);
    assert_ratings(&ladder, &[ann, bob, di]).await;
    let rankings = ann.get("/rankings/tictactoe").await;
    assert_eq!(each(&each(&rankings["ratings"], "player"), "name"), json!(["bob", "di"]));
}

async fn a_struck_score_gives_way_to_the_next_best(database: Database) {
    let node = Node::start(&database).await;
    let players = accounts(&node, ["ann"]).await;
    let mut solos = Vec::new();
    for _ in 0..2 {
        let settings = json!({"ruleset": "yahtzee", "rated": true});
        let room = Room::started(&node, &players, settings).await;
        let game = room.play_out(&room.game().await).await;
        solos.push((game["state"]["totals"][0].as_u64().unwrap(), game, room));
    }
    solos.sort_by_key(|(score, ..)| *score);
    let high_scores = async || node.visitor().get("/rankings/yahtzee").await["high_scores"].clone();

    replay_the_only_match(&solos[1].2).await;
    let (score, game, room) = &solos[0];
    assert_eq!(record(&players[0]).await["best_score"], *score);
    assert_eq!(each(&high_scores().await, "score"), json!([score]));
    assert_eq!(each(&high_scores().await, "game"), json!([game["id"]]));

    replay_the_only_match(room).await;
    assert_eq!(record(&players[0]).await["best_score"], Value::Null);
    assert_eq!(high_scores().await, json!([]));
}

#[tokio::test]
async fn the_later_rounds_of_a_paced_elimination_wait_for_the_host_again() {
    let database = Database::sqlite();
    let mut node = Node::start(&database).await;
    let players = accounts(&node, ["ann", "bob", "cy", "di"]).await;
    let settings = json!({"format": "double-elimination", "paced": true, "rated": true});
    let room = Room::started(&node, &players, settings).await;
    let first = room.favourites_win().await["matches"][0].clone();
    room.order("next-round").await;
    room.favourites_win().await;
    room.order("next-round").await;

    room.replay(&first).await;
    node.restart().await;
    let contest = room.favourites_win().await;

    assert_eq!((&contest["state"], &contest["round"]), (&json!("waiting"), &json!(2)));
    let states = each(&contest["matches"], "state");
    assert_eq!(states, json!(["finished", "finished", "upcoming", "upcoming"]));
    let [ann, bob, cy, di] = &players;
    assert_ratings(&Ladder::of_wins(&[(ann, di), (bob, cy)]), &[ann, bob, cy, di]).await;
    room.order("next-round").await;
    let contest = room.favourites_win().await;
    assert_eq!((&contest["state"], &contest["round"]), (&json!("waiting"), &json!(3)));
}

#[tokio::test]
async fn a_match_of_someone_who_has_gone_stands() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let players = guests(&node, ["Ann", "Bob", "Cy", "Di"]).await;
    // One goes while the contest is under way, and one after its end.
    for is_paced in [true, false] {
        let room = Room::started(&node, &players, json!({"paced": is_paced})).await;
        let game = room.play(&room.game().await, DRAWN).await;
        room.favourites_win().await;
        room.remove(room.seated(&game, 0)).await;
        let before = room.contest().await;

        let replay = room.path(&format!("matches/{}/replay", text(&game["match"]["id"])));
        assert_eq!(room.host.refusal("POST", &replay, json!({})).await, "409 conflict");

        assert_eq!(room.contest().await, before);
        assert_eq!(by_seed(&before, "draws")[room.seed_at(&game, 1)], 1);
    }
}

#[tokio::test]
async fn a_swiss_match_that_is_being_replayed_gives_no_bye() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let players = guests(&node, ["Ann", "Bob", "Cy", "Di"]).await;
    let room = Room::started(&node, &players, json!({"format": "swiss"})).await;
    let finished = room.favourites_win().await;
    assert_eq!(by_seed(&finished, "points"), json!([2.0, 1.0, 1.0, 0.0]));

    let during = room.replay(&finished["matches"][0]).await;

    assert_eq!(by_seed(&during, "points"), json!([1.0, 1.0, 1.0, 0.0]));
    assert_eq!(by_seed(&during, "byes"), json!([0, 0, 0, 0]));
    assert_eq!((&during["byes"], &during["winners"]), (&json!([]), &json!([])));
    assert_eq!(room.sheet("standings.csv").await.column("byes"), ["0"; 4]);
    assert_eq!(room.favourites_win().await["standings"], finished["standings"]);
}
