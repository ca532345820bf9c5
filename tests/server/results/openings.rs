//! Two deterministic bots get random openings, and a game that they repeat is rated once.

use std::collections::HashSet;

use super::people::{accounts, assert_ratings, owned_bots, rating, tally};
use super::room::{FIRST_WINS, Room, forfeit, path_of};
use super::sheet::each;
use crate::model::glicko::Ladder;
use crate::support::*;

run_on_both_databases!(
    a_repeated_game_is_rated_once_in_whichever_lobby,
    a_repeat_counts_once_its_original_is_struck,
);

/// `takes_openings` is what each bot says on joining.
async fn room_of(host: &User, bots: &[User], takes_openings: [bool; 2], settings: Value) -> Room {
    let mut room = Room::open(host, &[], settings).await;
    for (bot, takes) in bots.iter().zip(takes_openings) {
        bot.post(&room.path("join"), json!({"takes_openings": takes})).await;
    }
    room.players = bots.into();
    room.start(json!({})).await;
    room
}

#[tokio::test]
async fn each_pair_of_rated_games_shares_an_opening_with_the_seats_swapped() {
    let database = Database::sqlite();
    let mut node = Node::start(&database).await;
    let bots = owned_bots(&node, ["Rook", "Pawn"]).await;
    let settings = json!({"ruleset": "uttt", "rated": true, "games": 8});
    let room = room_of(&node.guest("Host").await, &bots, [true, true], settings).await;
    let mut games = Vec::new();
    while let Some(game) = room.next_game().await {
        // The second game of a pair is then dealt by a server that did not deal the first.
        if games.is_empty() {
            node.restart().await;
        }
        let played = room.play_any(&room.play_any(&game).await).await;
        assert_eq!(forfeit(&bots[1], &played, "resign").await["remark"], Value::Null);
        games.push(game);
    }

    for pair in games.chunks(2) {
        assert_eq!(list(&pair[0]["moves"]).len(), 4);
        assert_eq!(pair[0]["moves"], pair[1]["moves"]);
        assert_eq!(pair[0]["players"][0], pair[1]["players"][1]);
    }
    let openings: HashSet<_> = games.iter().map(|game| &game["moves"]).collect();
    assert!(openings.len() > 2, "{openings:?}");
    assert_eq!(rating(&bots[0]).await["games"], 8);
}

#[tokio::test]
async fn openings_need_both_bots_word_and_follow_the_setting() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let host = node.guest("Host").await;
    let bots = owned_bots(&node, ["Rook", "Pawn"]).await;
    let cases = [
        ([true, true], json!({"rated": true}), 1),
        ([true, false], json!({"rated": true}), 0),
        ([true, true], json!({"rated": true, "opening_plies": 0}), 0),
        ([true, true], json!({}), 0),
        ([true, true], json!({"opening_plies": 3}), 3),
        ([false, true], json!({"opening_plies": 3}), 0),
    ];
    for (takes_openings, settings, plies) in cases {
        let room = room_of(&host, &bots, takes_openings, settings.clone()).await;
        let game = room.game().await;
        assert_eq!(list(&game["moves"]).len(), plies, "{takes_openings:?} {settings}");
    }

    let refused = [
        json!({"ruleset": "uttt", "opening_plies": 41}),
        json!({"ruleset": "uttt", "opening_plies": 5, "rated": true}),
        json!({"ruleset": "uttt", "opening_plies": 2, "opening": ["1,1;1,1"]}),
        json!({"ruleset": "yahtzee", "opening_plies": 2}),
    ];
    for settings in refused {
        let refusal = host.refusal("POST", "/lobbies", settings.clone()).await;
        assert_eq!(refusal, "422 invalid", "{settings}");
    }
}

#[tokio::test]
async fn an_openings_moves_do_not_show_that_a_bot_has_turned_up() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let bots = owned_bots(&node, ["Rook", "Pawn"]).await;
    let settings = json!({"ruleset": "uttt", "rated": true});
    let room = room_of(&node.guest("Host").await, &bots, [true, true], settings).await;
    let game = room.game().await;

    assert_eq!(forfeit(&bots[0], &game, "crash").await["result"], Value::Null);
    room.watcher.until(&path_of(&game), |it| it["turn"] == 1).await;

    assert_eq!(forfeit(&bots[1], &game, "crash").await["remark"], "no_show");
}

/// Twenty rated games between two programs under `parlor connect`. Returns their records.
async fn twenty_games(node: &Node, bots: &[User; 2], ruleset: &str, player: &str) -> Vec<Value> {
    let settings = json!({"ruleset": ruleset, "rated": true, "games": 20});
    let room = Room::open(&node.guest("Host").await, &[], settings).await;
    let connect =
        |bot: &User| node.client(&["connect", room.code(), player, "--token", &bot.token]);
    let _runners = bots.each_ref().map(connect);
    room.watcher.until(&room.lobby, |it| list(&it["players"]).len() == 2).await;
    room.order("start").await;
    room.contest_once("finished").await;
    room.records().await
}

#[tokio::test]
async fn deterministic_programs_play_different_games_by_default() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let bots = owned_bots(&node, ["Rook", "Pawn"]).await;

    let records = twenty_games(&node, &bots, "uttt", &bot("first.py")).await;

    let different: HashSet<_> = records.iter().map(|it| (&it["players"], &it["moves"])).collect();
    assert!(different.len() >= 16, "{}", different.len());
    assert_eq!(rating(&bots[0]).await["games"], different.len());
}

#[tokio::test]
async fn programs_that_cannot_take_an_opening_are_rated_for_their_two_games() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let bots = owned_bots(&node, ["Rook", "Pawn"]).await;
    let player = format!("socialgorithm:{}", bot("own_board.py"));

    let records = twenty_games(&node, &bots, "tictactoe", &player).await;

    let remarks = each(&records.into(), "remark");
    assert_eq!(list(&remarks)[..2], [Value::Null, Value::Null]);
    assert_eq!(list(&remarks)[2..], vec![json!("repeat"); 18]);
    for bot in &bots {
        assert_eq!(tally(bot).await, [20, 10, 0, 10]);
        let rating = rating(bot).await;
        assert_eq!((&rating["games"], &rating["provisional"]), (&json!(2), &json!(true)));
    }
}

/// A rated game in a new lobby, which the first of the two wins, always by the same moves.
async fn same_win(node: &Node, players: [&User; 2]) -> (Room, Value) {
    let room = Room::started(node, &players.map(User::clone), json!({"rated": true})).await;
    let game = room.play(&room.game().await, FIRST_WINS).await;
    let stored = room.again(&game).await;
    (room, stored)
}

#[tokio::test]
async fn the_view_that_ends_a_repeated_game_says_so() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let bots = owned_bots(&node, ["Rook", "Pawn"]).await;
    same_win(&node, bots.each_ref()).await;
    let room = Room::started(&node, &bots, json!({"rated": true})).await;
    let mut socket = Socket::playing(&bots[1], room.code()).await;

    let answer = room.play(&room.game().await, FIRST_WINS).await;

    let heard = socket.hears(|it| it["game"]["result"].is_object()).await;
    assert_eq!([&answer["remark"], &heard["game"]["remark"]], ["repeat"; 2]);
}

async fn a_repeated_game_is_rated_once_in_whichever_lobby(database: Database) {
    let mut node = Node::start(&database).await;
    let [rook, pawn, king] = &owned_bots(&node, ["Rook", "Pawn", "King"]).await;
    let [ann, bob] = &accounts(&node, ["ann", "bob"]).await;
    same_win(&node, [rook, pawn]).await;
    node.restart().await;

    assert_eq!(same_win(&node, [rook, pawn]).await.1["remark"], "repeat");
    // Other seats or another opponent make it another game, and people may repeat themselves.
    let rated = [(pawn, rook), (rook, king), (ann, bob), (ann, bob)];
    for (winner, loser) in rated {
        assert_eq!(same_win(&node, [winner, loser]).await.1["remark"], Value::Null);
    }

    let ladder = Ladder::of_wins(&[&[(rook, pawn)], &rated[..]].concat());
    assert_ratings(&ladder, &[rook, pawn, king, ann, bob]).await;
    assert_eq!(tally(rook).await, [4, 3, 0, 1]);
}

async fn a_repeat_counts_once_its_original_is_struck(database: Database) {
    let node = Node::start(&database).await;
    let [rook, pawn, king] = &owned_bots(&node, ["Rook", "Pawn", "King"]).await;
    let (room, original) = same_win(&node, [rook, pawn]).await;
    same_win(&node, [king, rook]).await;
    let (_, second) = same_win(&node, [rook, pawn]).await;
    let (_, third) = same_win(&node, [rook, pawn]).await;

    room.replay(&original["match"]).await;

    assert_eq!(room.again(&original).await["remark"], "struck");
    assert_eq!(room.again(&second).await["remark"], Value::Null);
    assert_eq!(room.again(&third).await["remark"], "repeat");
    let ladder = Ladder::of_wins(&[(king, rook), (rook, pawn)]);
    assert_ratings(&ladder, &[rook, pawn, king]).await;
    let replayed = room.play(&room.game().await, FIRST_WINS).await;
    assert_eq!(room.again(&replayed).await["remark"], "repeat");
    assert_ratings(&ladder, &[rook, pawn, king]).await;
}
