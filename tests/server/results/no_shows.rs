//! Nobody wins without turning up.

use super::people::{guest_bots, owned_bots, rating, tally};
use super::room::{Room, by_seed, forfeit, path_of, seat_of};
use super::sheet::each;
use crate::support::*;

/// Plays to the end. The dead crash when they are asked to move, and the others move.
async fn play_with_dead(room: &Room, dead: &[User]) -> Value {
    while let Some(game) = room.next_game().await {
        let mover = room.seated(&game, game["turn"].as_u64().unwrap() as usize);
        let is_for_house = list(&game["forfeits"]).iter().any(|it| it["seat"] == game["turn"]);
        if is_for_house {
            pause(10).await;
        } else if dead.iter().any(|bot| bot.id == mover.id) {
            forfeit(mover, &game, "crash").await;
        } else if dead.iter().any(|bot| seat_of(&game, bot).is_some()) {
            room.play_any(&game).await;
        } else {
            let favourite = room.seed_at(&game, 0).min(room.seed_at(&game, 1));
            room.win(&game, &room.players[favourite]).await;
        }
    }
    room.contest().await
}

#[tokio::test]
async fn a_bot_takes_a_crashed_opponents_game_only_by_answering_one_position() {
    let database = Database::sqlite();
    let mut node = Node::start(&database).await;
    let bots = owned_bots(&node, ["Dead", "Alive"]).await;
    let room = Room::started(&node, &bots, json!({"rated": true})).await;
    let game = room.game().await;

    assert_eq!(forfeit(&bots[0], &game, "crash").await["result"], Value::Null);
    node.restart().await;
    let asked = room.watcher.until(&path_of(&game), |it| it["turn"] == 1).await;
    assert_eq!(asked["automatic"], json!([0]));
    let ended = room.play_any(&asked).await;

    assert_eq!(ended["result"], json!({"winner": 1, "ranks": [2, 1], "reason": "crash"}));
    assert_eq!(ended["remark"], Value::Null);
    assert_eq!(tally(&bots[1]).await, [1, 1, 0, 0]);
    assert_eq!(rating(&bots[0]).await["games"], 1);
}

#[tokio::test]
async fn a_person_who_is_present_takes_the_game_at_once() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let players = [node.guest_bot("Dead").await, node.guest("Ann").await];
    let room = Room::started(&node, &players, json!({})).await;
    let _present = Socket::playing(&players[1], room.code()).await;

    let ended = forfeit(&players[0], &room.game().await, "crash").await;

    assert_eq!((&ended["result"]["winner"], &ended["moves"]), (&json!(1), &json!([])));
}

#[tokio::test]
async fn a_game_that_both_forfeit_counts_for_nobody() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let bots = owned_bots(&node, ["A", "B"]).await;
    let room = Room::started(&node, &bots, json!({"rated": true, "games": 3})).await;

    let contest = play_with_dead(&room, &bots).await;

    let of_match = &contest["matches"][0];
    assert_eq!((&of_match["wins"], &of_match["draws"]), (&json!([0, 0]), &json!(0)));
    assert_eq!((&of_match["no_shows"], &of_match["decision"]), (&json!(3), &json!("no_show")));
    assert_eq!((&of_match["winner"], &contest["winners"]), (&Value::Null, &json!([])));
    assert_eq!(each(&room.records().await.into(), "remark"), json!(vec!["no_show"; 3]));
    let stats = room.watcher.get(&room.path("stats")).await["matches"][0].clone();
    assert_eq!(stats["winner"], Value::Null);
    assert_eq!(each(&stats["games"], "winner"), json!([null, null, null]));
    let columns = ["winner", "decision", "no-shows", "forfeits 1", "forfeits 2"];
    assert_eq!(room.sheet("matches.csv").await.columns(&columns), [",no_show,3,3,3"]);
    for bot in &bots {
        assert_eq!((tally(bot).await, rating(bot).await), ([0; 4], Value::Null));
    }
}

#[tokio::test]
async fn four_bots_that_stay_away_from_a_swiss_score_nothing() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let bots = guest_bots(&node, ["A", "B", "C", "D"]).await;
    // The longest clock that absence still cuts short.
    let settings = json!({"format": "swiss", "bot_move_time_ms": 60_000});
    let room = Room::started(&node, &bots, settings).await;

    let contest = room.contest_once("finished").await;

    assert_eq!(each(&contest["matches"], "decision"), json!(vec!["no_show"; 4]));
    assert_eq!(contest["winners"], json!([]));
    let columns = ["points", "wins", "draws", "losses", "forfeits", "status"];
    assert_eq!(room.sheet("standings.csv").await.columns(&columns), ["0,0,0,2,2,absent"; 4]);
    for record in room.records().await {
        assert_eq!(record["result"]["reason"], "abandoned");
        assert_eq!(record["result"]["winner"], Value::Null);
    }
}

#[tokio::test]
async fn a_double_elimination_of_dead_programs_ends_with_no_champion() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let host = node.guest("Host").await;
    let room = Room::open(&host, &[], json!({"format": "double-elimination"})).await;
    let _runners = ["A", "B", "C", "D"]
        .map(|name| node.client(&["connect", room.code(), "false", "--name", name]));
    host.until(&room.lobby, |it| list(&it["players"]).len() == 4).await;

    room.order("start").await;
    let contest = room.contest_once("finished").await;

    assert_eq!(contest["winners"], json!([]));
    assert_eq!(each(&contest["matches"], "no_shows"), json!([1, 1, 1, 1]));
    assert_eq!(by_seed(&contest, "wins"), json!([0, 0, 0, 0]));
    assert_eq!(by_seed(&contest, "eliminated"), json!([true, true, true, true]));
    assert_eq!(host.get(&room.path("contests")).await["contests"][0]["winners"], json!([]));
}

#[tokio::test]
async fn the_bracket_goes_on_past_two_dead_bots_that_meet() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    // Best meets worst, so the dead meet in the first round.
    let bots = guest_bots(&node, ["Dead 1", "Ann", "Bob", "Dead 2"]).await;
    let room = Room::started(&node, &bots, json!({"format": "double-elimination"})).await;

    let contest = play_with_dead(&room, &[bots[0].clone(), bots[3].clone()]).await;

    assert_eq!(contest["winners"], json!([1]));
    assert_eq!(by_seed(&contest, "absent"), json!([true, false, false, true]));
    assert_eq!(by_seed(&contest, "losses"), json!([2, 0, 2, 2]));
    let standings = room.sheet("standings.csv").await;
    assert_eq!(standings.column("player")[..2], ["Ann", "Bob"]);
    assert_eq!(standings.columns(&["points", "games won", "status"])[2..], ["0,0,absent"; 2]);
}

#[tokio::test]
async fn a_replayed_no_show_leads_to_no_final_against_someone_who_has_gone_since() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    // The best seed has the bye, and is the last one left without having played.
    let bots = guest_bots(&node, ["Gone", "Ann", "Bob"]).await;
    let room = Room::started(&node, &bots, json!({"format": "double-elimination"})).await;
    let finished = play_with_dead(&room, &bots[1..]).await;
    assert_eq!(each(&finished["matches"], "decision"), json!(["no_show", "no_show"]));
    assert_eq!(finished["winners"], json!([]));
    room.leave(&bots[0]).await;

    room.replay(&finished["matches"][1]).await;
    room.win(&room.game().await, &bots[2]).await;

    assert_eq!(room.contest_once("finished").await["winners"], json!([2]));
}

#[tokio::test]
async fn the_house_takes_every_game_from_two_dead_bots_and_they_take_none() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let host = node.guest("Host").await;
    let room = Room::open(&host, &[], json!({"ruleset": "uttt", "games": 2})).await;
    host.post(&room.path("house"), json!({"level": "random"})).await;
    let _runners = ["false a", "false b"]
        .map(|player| node.client(&["connect", room.code(), player, "--name", player]));
    host.until(&room.lobby, |it| list(&it["players"]).len() == 3).await;

    room.order("start").await;
    room.contest_once("finished").await;

    let rows = room.sheet("standings.csv").await.columns(&["points", "games won", "forfeits"]);
    assert_eq!(rows, ["2,4,0", "0,0,4", "0,0,4"]);
}

#[tokio::test]
async fn an_absent_player_gets_no_point_for_a_bye() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let bots = guest_bots(&node, ["Ann", "Bob", "Dead"]).await;
    let swiss = Room::started(&node, &bots, json!({"format": "swiss"})).await;

    let contest = play_with_dead(&swiss, &bots[2..]).await;

    assert_eq!(contest["byes"][0], json!({"round": 1, "player": 2}));
    assert_eq!(by_seed(&contest, "points"), json!([2.0, 1.0, 0.0]));
}

#[tokio::test]
async fn an_absent_player_gets_no_point_for_a_walkover() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let bots = guest_bots(&node, ["Ann", "Bob", "Dead 1", "Dead 2"]).await;
    let dead = &bots[2..];
    let room = Room::started(&node, &bots, json!({"format": "swiss", "paced": true})).await;
    // The two losers of the first round are paired for the second.
    assert_eq!(play_with_dead(&room, dead).await["state"], "waiting");

    room.remove(&dead[1]).await;
    room.order("next-round").await;
    let contest = play_with_dead(&room, dead).await;

    assert_eq!(by_seed(&contest, "points"), json!([2.0, 1.0, 0.0, 0.0]));
    assert_eq!(room.sheet("standings.csv").await.column("status"), ["", "", "absent", "removed"]);
}
