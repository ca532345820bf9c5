//! Seats and lobbies follow a guest to their account, and a host to another browser.

use super::people::{guests, sign_in, tally};
use super::room::{FIRST_WINS, Room, by_seed, path_of};
use super::sheet::each;
use crate::support::*;

run_on_both_databases!(
    a_guests_game_follows_them_to_their_account,
    a_guests_tournament_follows_them_to_their_account,
    the_host_link_gives_back_the_hosts_seat,
);

async fn a_guests_game_follows_them_to_their_account(database: Database) {
    let mut node = Node::start(&database).await;
    node.account("ann").await;
    let players = guests(&node, ["Guest", "Bob"]).await;
    let [guest, bob] = &players;
    let over = Room::started_by(bob, &players, json!({})).await;
    let old_game = over.win(&over.game().await, bob).await;
    over.contest_once("finished").await;
    let mut room = Room::started_by(bob, &players, json!({"games": 3})).await;
    room.win(&room.game().await, guest).await;
    let game = room.play(&room.game().await, &FIRST_WINS[..1]).await;

    let wrong = json!({"email": "ann@example.org", "password": "not the one"});
    assert_eq!(guest.refusal("POST", "/session", wrong).await, "401 wrong_password");
    assert_eq!(room.again(&game).await["players"][1]["id"], guest.id);
    let ann = sign_in(guest, "ann").await;
    // Signing in once more finds nothing left to carry.
    room.players[0] = sign_in(&ann, "ann").await;

    let listed = ann.get(&format!("/players/{}/games", ann.id)).await["games"].clone();
    assert_eq!(each(&listed, "outcome"), json!(["unfinished", "win"]));
    assert_eq!(listed[0]["id"], game["id"]);
    let game = room.play(&room.again(&game).await, &FIRST_WINS[1..3]).await;
    node.restart().await;
    room.play(&game, &FIRST_WINS[3..]).await;
    assert_eq!(room.favourites_win().await["matches"][0]["wins"], json!([2, 1]));
    assert_eq!((tally(&ann).await, tally(guest).await), ([3, 2, 0, 1], [1, 0, 0, 1]));
    assert_eq!(tally(bob).await, [4, 2, 0, 2]);
    assert_eq!(over.again(&old_game).await["players"][0]["id"], guest.id);
    assert_eq!(over.view().await["players"][0]["id"], ann.id);
}

async fn a_guests_tournament_follows_them_to_their_account(database: Database) {
    let node = Node::start(&database).await;
    node.account("ann").await;
    let players = guests(&node, ["Guest", "Bob", "Cy", "Di"]).await;
    let mut room = Room::started_by(&players[0], &players, json!({"paced": true})).await;
    room.favourites_win().await;

    let ann = sign_in(&players[0], "ann").await;
    room.host = ann.clone();
    room.players[0] = ann.clone();

    let contest = room.favourites_win_every_round().await;
    assert_eq!(by_seed(&contest, "points"), json!([3.0, 2.0, 1.0, 0.0]));
    assert_eq!(
        (&contest["players"][0]["id"], &contest["departures"]),
        (&json!(ann.id), &json!([]))
    );
    assert_eq!(room.sheet("standings.csv").await.column("player id")[0], ann.id);
    assert_eq!((tally(&ann).await, tally(&players[0]).await), ([3, 3, 0, 0], [0; 4]));
}

#[tokio::test]
async fn a_game_that_one_node_holds_follows_a_guest_who_signs_in_on_another() {
    let database = Database::postgres();
    let (here, there) = (Node::start(&database).await, Node::start(&database).await);
    there.account("ann").await;
    let players = guests(&here, ["Guest", "Bob"]).await;
    let mut room = Room::started_by(&players[0], &players, json!({"games": 2})).await;
    let game = room.play(&room.game().await, &FIRST_WINS[..2]).await;
    let mut bobs = Socket::playing(&players[1], room.code()).await;

    let ann = sign_in(&players[0].at(&there), "ann").await.at(&here);

    // The first node must not refuse the account, whatever it has in memory.
    let game = ann.play(&path_of(&game), 2, FIRST_WINS[2]).await;
    bobs.hears(|it| it["game"]["players"][0]["id"] == ann.id).await;
    let mut anns = Socket::playing(&ann, room.code()).await;
    room.players[0] = ann.at(&there);
    room.play(&game, &FIRST_WINS[3..]).await;
    anns.hears(|it| it["game"]["match"]["number"] == 2).await;
    room.favourites_win().await;
    assert_eq!((tally(&ann).await, tally(&players[0]).await), ([2, 2, 0, 0], [0; 4]));
    assert_eq!(ann.post(&room.path("finish"), json!({})).await["finished"], true);
}

#[tokio::test]
async fn a_guest_who_plays_against_their_own_account_does_not_get_both_seats() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let players = [node.guest("Guest").await, node.account("ann").await];
    let room = Room::started_by(&players[0], &players, json!({})).await;
    let game = room.game().await;

    let ann = sign_in(&players[0], "ann").await;

    assert_eq!(each(&room.again(&game).await["players"], "id"), json!([players[0].id, ann.id]));
    assert_eq!(ann.post(&room.path("stop"), json!({})).await["host"]["id"], ann.id);
}

async fn the_host_link_gives_back_the_hosts_seat(database: Database) {
    let node = Node::start(&database).await;
    let [laptop, bob, phone] = guests(&node, ["Ann", "Bob", "Phone"]).await;
    let mut room = Room::started_by(&laptop, &[laptop.clone(), bob.clone()], json!({})).await;
    let game = room.play(&room.game().await, &FIRST_WINS[..2]).await;
    let claim = json!({"key": room.host_key().await});

    phone.post(&room.path("claim"), claim.clone()).await;
    let lobby = phone.post(&room.path("claim"), claim.clone()).await;

    assert_eq!(each(&lobby["players"], "id"), json!([phone.id, bob.id]));
    assert_eq!(each(&lobby["players"], "name"), json!(["Ann", "Bob"]));
    assert_eq!(lobby["departures"], json!([{"player": laptop.id, "leaving": "moved"}]));
    let late = json!({"ply": 2, "move": "2,2"});
    let refusal = laptop.refusal("POST", &format!("{}/moves", path_of(&game)), late).await;
    assert_eq!(refusal, "403 not_a_player");
    room.players[0] = phone;
    let game = room.play(&room.again(&game).await, &FIRST_WINS[2..4]).await;

    // The same link leads back.
    laptop.post(&room.path("claim"), claim).await;
    assert_eq!(laptop.play(&path_of(&game), 4, FIRST_WINS[4]).await["result"]["winner"], 0);
    assert_eq!((tally(&laptop).await, tally(&room.players[0]).await), ([1, 1, 0, 0], [0; 4]));
}

#[tokio::test]
async fn the_host_keeps_their_seat_if_the_new_host_has_one_or_leaves_it() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let [ann, bob, assistant] = guests(&node, ["Ann", "Bob", "Assistant"]).await;
    for (claimant, leave_seat) in [(&bob, false), (&assistant, true)] {
        let room = Room::started_by(&ann, &[ann.clone(), bob.clone()], json!({})).await;
        let claim = json!({"key": room.host_key().await, "leave_seat": leave_seat});

        let lobby = claimant.post(&room.path("claim"), claim).await;

        assert_eq!(lobby["host"]["id"], claimant.id);
        assert_eq!(each(&lobby["players"], "id"), json!([ann.id, bob.id]));
        assert_eq!(room.favourites_win().await["winners"], json!([0]));
    }
}

#[tokio::test]
async fn an_earlier_host_link_lasts_until_the_host_replaces_it() {
    let database = Database::sqlite();
    let mut node = Node::start(&database).await;
    let host = node.guest("Host").await;
    let room = Room::open(&host, &[], json!({})).await;
    let claim =
        async |key: &Value| host.call("POST", &room.path("claim"), json!({"key": key})).await;
    let keys = [room.host_key().await, room.host_key().await];
    node.restart().await;
    for key in &keys {
        assert_eq!(claim(key).await.0, 200);
    }

    let only = host.post(&room.path("host-key"), json!({})).await["key"].clone();

    for key in &keys {
        assert_eq!(claim(key).await.0, 403);
    }
    assert_eq!(claim(&only).await.0, 200);
}
