//! A deleted account and a revoked token leave nobody waiting.

use super::people::{accounts, assert_ratings, bot_of, delete_account, guests, tally};
use super::room::{DRAWN, Room, by_seed, path_of};
use super::sheet::each;
use crate::model::glicko::Ladder;
use crate::support::*;

run_on_both_databases!(
    a_deleted_account_and_its_bot_lose_their_games_and_leave_their_lobbies,
    a_game_that_ends_after_a_deletion_records_nothing_for_the_deleted,
    a_deleted_hosts_tournament_runs_to_its_end_and_the_lobby_closes,
);

async fn assert_nothing_is_kept_of(database: &Database, player: &User) {
    let query = "SELECT player FROM ratings UNION SELECT player FROM tallies
        UNION SELECT player FROM high_scores";
    assert!(!database.texts(query).await.contains(&player.id));
}

async fn a_deleted_account_and_its_bot_lose_their_games_and_leave_their_lobbies(
    database: Database,
) {
    let node = Node::start(&database).await;
    let [gone, ann, bob] = &accounts(&node, ["gone", "ann", "bob"]).await;
    let bot = &bot_of(gone, "Rook").await;
    let mut games = Vec::new();
    for (leaver, stayer) in [(gone, ann), (bot, bob)] {
        let settings = json!({"rated": true, "games": 5, "move_time_ms": null});
        let room = Room::started(&node, &[leaver.clone(), stayer.clone()], settings).await;
        room.play(&room.game().await, &DRAWN[..2]).await;
        games.push((Socket::playing(stayer, room.code()).await, room));
    }
    let idle = Room::open(ann, &[gone.clone(), bot.clone()], json!({})).await;

    delete_account(gone).await;

    for (mut socket, room) in games {
        let told = socket.hears(|it| it["game"]["result"].is_object()).await["game"].clone();
        assert_eq!((&told["result"]["winner"], &told["match"]["next"]), (&json!(1), &Value::Null));
        assert_eq!(each(&told["forfeits"], "leaving"), json!(["deleted"]));
        assert_eq!(room.contest_once("finished").await["winners"], json!([1]));
        assert_eq!(each(&room.view().await["players"], "id"), json!([room.players[1].id]));
        assert_eq!(room.sheet("standings.csv").await.column("status"), ["", "deleted"]);
    }
    let lobby = idle.view().await;
    assert_eq!(lobby["players"], json!([]));
    assert_eq!(each(&lobby["departures"], "leaving"), json!(["deleted", "deleted"]));
    assert_ratings(&Ladder::of_wins(&[(ann, gone), (bob, bot)]), &[ann, bob]).await;
    assert_eq!(list(&ann.get("/rankings/tictactoe").await["ratings"]).len(), 2);
    assert_nothing_is_kept_of(&database, gone).await;
    assert_nothing_is_kept_of(&database, bot).await;
}

async fn a_game_that_ends_after_a_deletion_records_nothing_for_the_deleted(database: Database) {
    let mut node = Node::start(&database).await;
    let players = accounts(&node, ["gone", "ann", "bob"]).await;
    let room = Room::started(&node, &players, json!({"ruleset": "yahtzee", "rated": true})).await;
    let game = room.play_any(&room.game().await).await;

    delete_account(&players[0]).await;
    node.restart().await;
    room.watcher.until(&path_of(&game), |it| it["forfeits"] != json!([])).await;
    let ended = room.play_out(&game).await;

    assert_eq!(ended["result"]["ranks"][0], 3);
    assert_eq!(tally(&players[1]).await[0], 1);
    assert_eq!(list(&room.watcher.get("/rankings/yahtzee").await["ratings"]).len(), 2);
    assert_nothing_is_kept_of(&database, &players[0]).await;
}

async fn a_deleted_hosts_tournament_runs_to_its_end_and_the_lobby_closes(database: Database) {
    let mut node = Node::start(&database).await;
    let host = node.account("Quentin").await;
    let players = guests(&node, ["Ann", "Bob", "Cy"]).await;
    let room = Room::started_by(&host, &players, json!({"paced": true, "listed": true})).await;
    let idle = Room::open(&host, &players, json!({})).await;
    let mut waiting = Socket::playing(&players[0], idle.code()).await;
    room.favourites_win().await;
    room.order("pause").await;

    delete_account(&host).await;

    assert_eq!(waiting.hears(|it| it["type"] == "unseated").await["reason"], "finished");
    node.restart().await;
    let lobby = room.view().await;
    assert_eq!((&lobby["host_deleted"], &lobby["finished"]), (&json!(true), &json!(false)));
    let shown = json!([lobby, idle.view().await, room.watcher.get("/lobbies").await]);
    assert!(!shown.to_string().contains("Quentin"), "{shown}");
    let contest = room.favourites_win().await;
    assert_eq!((&contest["state"], &contest["winners"]), (&json!("finished"), &json!([0])));
    room.watcher.until(&room.lobby, |it| it["finished"] == true).await;
}

#[tokio::test]
async fn the_players_of_a_deleted_account_go_together() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let owner = node.account("owner").await;
    let players = [bot_of(&owner, "Rook").await, bot_of(&owner, "Pawn").await, owner.clone()];
    let duel = Room::started(&node, &players[..2], json!({})).await;
    let league = Room::started(&node, &players, json!({"paced": true})).await;
    league.favourites_win().await;

    delete_account(&owner).await;

    for room in [duel, league] {
        let contest = room.contest_once("finished").await;
        assert_eq!(list(&contest["departures"]).len(), room.players.len());
        assert_eq!(contest["winners"], json!([]));
    }
}

#[tokio::test]
async fn the_host_link_saves_a_deleted_hosts_lobby() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let host = node.account("host").await;
    let players = guests(&node, ["Ann", "Bob", "Cy"]).await;
    let mut room = Room::started_by(&host, &players, json!({})).await;
    let key = room.host_key().await;
    delete_account(&host).await;

    room.host = node.guest("Stand-in").await;
    let claimed = room.host.post(&room.path("claim"), json!({"key": key})).await;

    assert_eq!(claimed["host_deleted"], false);
    room.favourites_win().await;
    assert_eq!(room.order("start").await["number"], 2);
}

#[tokio::test]
async fn a_tournament_goes_on_without_a_bot_that_its_owner_deletes() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let [owner, ann, bob] = accounts(&node, ["owner", "ann", "bob"]).await;
    let rook = bot_of(&owner, "Rook").await;
    let room = Room::started(&node, &[rook.clone(), ann, bob], json!({"rated": true})).await;

    owner.ok("DELETE", &format!("/me/bots/{}", rook.id), Value::Null).await;

    let contest = room.favourites_win().await;
    assert_eq!(contest["departures"], json!([{"player": rook.id, "leaving": "deleted"}]));
    assert_eq!(by_seed(&contest, "points"), json!([0.0, 2.0, 1.0]));
    assert_nothing_is_kept_of(&database, &rook).await;
}

/// The bot is connected to one node, and its owner uses another or the same.
async fn a_revoked_bot_is_told_and_shows_as_away(bots_node: &Node, owners_node: &Node) {
    let [owner, ann] = accounts(owners_node, ["owner", "ann"]).await;
    let rook = bot_of(&owner, "Rook").await;
    let playing = Room::open(&ann, &[], json!({})).await;
    let idle = Room::open(&ann, &[], json!({})).await;
    let connect = async |room: &Room| {
        let arguments = ["connect", room.code(), &bot("first.py"), "--token", &rook.token];
        let runner = bots_node.client(&arguments);
        ann.until(&room.lobby, |it| it["players"][0]["away"] == false).await;
        runner
    };
    let runners = [connect(&playing).await, connect(&idle).await];
    ann.join(&playing.lobby).await;
    let game = ann.start(&playing.lobby, json!({})).await;
    ann.until(&game, |it| it["turn"] == 1).await;

    let token = format!("/me/bots/{}/token", rook.id);
    owner.ok("DELETE", &token, Value::Null).await;

    for mut runner in runners {
        assert_eq!(runner.exit().await.code(), Some(1));
        assert!(runner.output().contains("token"), "{}", runner.output());
    }
    ann.until(&playing.lobby, |it| it["players"][0]["away"] == true).await;
    let left = ann.until(&idle.lobby, |it| it["players"] == json!([])).await;
    assert_eq!(left["departures"], json!([{"player": rook.id, "leaving": "revoked"}]));
    // With a new token it goes on where it was.
    let rook = owner.becoming(&token, json!({})).await.at(bots_node);
    ann.play(&game, 1, "1,1").await;
    assert_eq!(rook.play(&game, 2, "2,2").await["forfeits"], json!([]));
}

#[tokio::test]
async fn a_revoked_bot_is_told_and_shows_as_away_on_one_node() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    a_revoked_bot_is_told_and_shows_as_away(&node, &node).await;
}

#[tokio::test]
async fn a_revoked_bot_is_told_and_shows_as_away_across_two_nodes() {
    let database = Database::postgres();
    let nodes = [Node::start(&database).await, Node::start(&database).await];
    a_revoked_bot_is_told_and_shows_as_away(&nodes[0], &nodes[1]).await;
}

#[tokio::test]
async fn a_bot_whose_token_is_replaced_keeps_its_seat_and_its_old_socket_is_told() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let owner = node.account("owner").await;
    let bots = [bot_of(&owner, "Rook").await];
    let room = Room::open(&owner, &bots, json!({})).await;
    let mut old = Socket::playing(&bots[0], room.code()).await;

    let renewed = owner.becoming(&format!("/me/bots/{}/token", bots[0].id), json!({})).await;

    assert_eq!(old.hears(|it| it["type"] == "error").await["error"]["code"], "unauthorized");
    owner.until(&room.lobby, |it| it["players"][0]["away"] == true).await;
    let _new = Socket::playing(&renewed, room.code()).await;
    owner.until(&room.lobby, |it| it["players"][0]["away"] == false).await;
}
