//! A player who goes is out for good, and their going favours nobody.

use super::people::guests;
use super::room::{DRAWN, Room, by_seed, seat_of, standing};
use super::sheet::each;
use crate::support::*;

#[tokio::test]
async fn in_a_round_robin_an_unplayed_match_is_a_bye_whether_paired_or_not() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let players = guests(&node, ["Leaver", "Ann", "Bob", "Cy"]).await;
    let room = Room::started(&node, &players, json!({"paced": true})).await;
    // The leaver loses one match. Their second is paired when they go, and their third is not.
    let mut met = 0;
    while let Some(game) = room.next_game().await {
        if let Some(seat) = seat_of(&game, &players[0]) {
            met = room.seed_at(&game, 1 - seat);
            room.win(&game, &players[met]).await;
        } else {
            room.play(&game, DRAWN).await;
        }
    }

    room.remove(&players[0]).await;
    while room.contest().await["state"] != "finished" {
        room.order("next-round").await;
        while let Some(game) = room.next_game().await {
            room.play(&game, DRAWN).await;
        }
    }

    let contest = room.contest().await;
    assert_eq!(by_seed(&contest, "points"), json!([0.0, 2.0, 2.0, 2.0]));
    assert_eq!(by_seed(&contest, "rank"), json!([4, 1, 1, 1]));
    assert_eq!(contest["winners"], json!([1, 2, 3]));
    for player in 1..=3 {
        let line = standing(&contest, player);
        let wins_and_byes = if player == met { json!([1, 0]) } else { json!([0, 1]) };
        assert_eq!(json!([line["wins"], line["byes"]]), wins_and_byes);
        assert_eq!(line["tie_breaks"], json!([1.0, 2.0, 0.0]));
    }
}

#[tokio::test]
async fn in_a_swiss_the_rounds_that_a_leaver_missed_are_draws_for_their_opponents() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let players = guests(&node, ["A", "B", "C", "D", "E", "F", "G", "Leaver"]).await;
    let room = Room::started(&node, &players, json!({"format": "swiss", "paced": true})).await;
    // The leaver goes before the second round is paired, having lost to the first seed.
    let game = room.game().await;
    assert!(seat_of(&game, &players[7]).is_some());
    room.win(&game, &players[0]).await;

    room.remove(&players[7]).await;
    let contest = room.favourites_win_every_round().await;

    let points = by_seed(&contest, "points");
    let sides = list(&contest["matches"]).iter().map(|it| list(&it["players"]));
    let met = sides.filter(|sides| sides.contains(&json!(0))).flatten();
    let stayers = met.map(|it| it.as_u64().unwrap() as usize).filter(|it| ![0, 7].contains(it));
    let from_stayers: f64 = stayers.map(|player| points[player].as_f64().unwrap()).sum();
    // The first seed beat all three, so Buchholz and Sonneborn-Berger are the same sum.
    let sum = from_stayers + 2.0 * 0.5;
    assert_eq!(standing(&contest, 0)["tie_breaks"], json!([sum, sum, 3.0]));
    assert_eq!((&points[7], &standing(&contest, 7)["rank"]), (&json!(0.0), &json!(8)));
}

#[tokio::test]
async fn in_an_elimination_a_leaver_has_survived_only_the_rounds_that_they_played() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let players = guests(&node, ["Leaver", "Ann", "Bob", "Cy"]).await;
    let settings = json!({"format": "double-elimination", "paced": true});
    let room = Room::started(&node, &players, settings).await;
    room.favourites_win().await;

    room.remove(&players[0]).await;
    let contest = room.favourites_win_every_round().await;

    assert!(contest["round"].as_u64().unwrap() > 2);
    assert_eq!(standing(&contest, 0)["tie_breaks"][0], 1.0);
    assert_eq!((&standing(&contest, 0)["rank"], &contest["winners"]), (&json!(4), &json!([1])));
    let walkover =
        list(&contest["matches"]).iter().find(|it| it["decision"] == "walkover").unwrap();
    assert_eq!((&walkover["winner"], &walkover["game"]), (&json!(1), &Value::Null));
    let matches = room.sheet("matches.csv").await.columns(&["round", "winner", "decision"]);
    assert!(matches.contains(&"2,Ann,walkover".into()), "{matches:?}");
}

#[tokio::test]
async fn a_player_who_leads_a_match_and_leaves_ranks_second() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let players = guests(&node, ["Leader", "Stayer"]).await;
    let room = Room::started(&node, &players, json!({"games": 10})).await;
    for _ in 0..3 {
        room.win(&room.game().await, &players[0]).await;
    }

    room.leave(&players[0]).await;

    let contest = room.contest_once("finished").await;
    assert_eq!(contest["winners"], json!([1]));
    assert_eq!(contest["matches"][0]["decision"], "walkover");
    let columns = ["rank", "player", "games won", "forfeits", "status"];
    let rows = room.sheet("standings.csv").await.columns(&columns);
    assert_eq!(rows, ["1,Stayer,1,0,", "2,Leader,3,1,left"]);
    let ranking = room.watcher.get(&room.path("stats")).await["ranking"]["players"].clone();
    assert_eq!(ranking, json!(["Stayer", "Leader"]));
}

#[tokio::test]
async fn a_winner_who_leaves_straight_after_the_last_move_stays_the_winner() {
    let database = Database::sqlite();
    let mut node = Node::start(&database).await;
    let players = guests(&node, ["Winner", "Loser"]).await;
    // A kill often comes between a match's end and its contest's, and holds that moment open.
    for _ in 0..5 {
        let room = Room::started(&node, &players, json!({})).await;
        room.win(&room.game().await, &players[0]).await;
        node.restart().await;

        room.leave(&players[0]).await;

        let rows = room.sheet("standings.csv").await.columns(&["rank", "player", "status"]);
        assert_eq!(rows, ["1,Winner,", "2,Loser,"]);
    }
}

#[tokio::test]
async fn the_lobby_the_contest_and_the_game_say_how_a_player_went() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let players = guests(&node, ["Ann", "Bob"]).await;
    let bob = &players[1];
    for leaving in ["left", "removed", "banned"] {
        let room = Room::started(&node, &players, json!({})).await;
        let game = room.game().await;
        let ban = room.path(&format!("bans/{}", bob.id));
        match leaving {
            "left" => room.leave(bob).await,
            "removed" => room.remove(bob).await,
            _ => drop(room.host.ok("PUT", &ban, Value::Null).await),
        }

        assert_eq!(each(&room.ended(&game).await["forfeits"], "leaving"), json!([leaving]));
        let lobby = room.view().await;
        let departures = json!([{"player": bob.id, "leaving": leaving}]);
        assert_eq!(lobby["departures"], departures);
        assert_eq!(lobby["contest"]["departures"], departures);
        assert_eq!(room.sheet("standings.csv").await.column("status"), ["", leaving]);
    }
}

#[tokio::test]
async fn joining_again_is_for_the_next_start_which_takes_newcomers_and_new_settings() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let players = guests(&node, ["Removed", "Ann", "Bob"]).await;
    let room = Room::started(&node, &players, json!({})).await;
    room.remove(&players[0]).await;

    assert_eq!(players[0].join(&room.lobby).await["departures"], json!([]));
    node.guest("Newcomer").await.join(&room.lobby).await;
    room.host.ok("PATCH", &room.lobby, json!({"format": "swiss", "games": 3})).await;

    let first = room.favourites_win().await;
    assert_eq!(by_seed(&first, "withdrawn"), json!([true, false, false]));
    assert_eq!((&first["winners"], &first["settings"]["games"]), (&json!([1]), &json!(1)));
    let second = room.order("start").await;
    assert_eq!(each(&second["players"], "name"), json!(["Ann", "Bob", "Removed", "Newcomer"]));
    assert_eq!(second["settings"]["format"], "swiss");
    assert_eq!((&second["settings"]["games"], &second["departures"]), (&json!(3), &json!([])));
}
