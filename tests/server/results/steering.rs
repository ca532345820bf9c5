//! Whoever has a stake in a rated contest cannot steer it.

use super::people::{accounts, bot_of, owned_bot, owned_bots, sign_in};
use super::room::{DRAWN, Room};
use super::sheet::each;
use crate::support::*;

/// Tries every way to steer against `opponent`, and sees that nothing has changed.
async fn assert_cannot_steer(room: &Room, opponent: &User) {
    let before = room.contest().await;
    assert_eq!(before["host_has_stake"], true);
    let attempts = [
        ("POST", "pause".to_owned()),
        ("POST", "stop".to_owned()),
        ("POST", "finish".to_owned()),
        ("POST", format!("matches/{}/replay", text(&before["matches"][0]["id"]))),
        ("DELETE", format!("players/{}", opponent.id)),
        ("PUT", format!("bans/{}", opponent.id)),
    ];
    for (method, route) in attempts {
        let refusal = room.host.refusal(method, &room.path(&route), json!({})).await;
        assert_eq!(refusal, "409 conflict", "{route}");
    }
    let after = room.view().await;
    assert_eq!(after["contest"], before);
    assert!(list(&after["players"]).iter().any(|it| it["id"] == opponent.id));
}

#[tokio::test]
async fn a_host_whose_bot_plays_can_remove_only_that_bot() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let ann = node.account("ann").await;
    let bots = [bot_of(&ann, "Own").await, owned_bot(&node, "Other").await];
    let room = Room::started_by(&ann, &bots, json!({"rated": true})).await;
    let game = room.play(&room.game().await, &DRAWN[..2]).await;

    assert_cannot_steer(&room, &bots[1]).await;

    room.remove(&bots[0]).await;
    assert_eq!(room.ended(&game).await["result"]["winner"], 1);
}

#[tokio::test]
async fn a_bot_that_hosts_has_the_stake_of_its_owner_and_of_their_other_bots() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let [ann, bob] = accounts(&node, ["ann", "bob"]).await;
    let (host, sibling) = (bot_of(&ann, "Host").await, bot_of(&ann, "Sibling").await);
    for own in [ann, sibling] {
        let room = Room::started_by(&host, &[own, bob.clone()], json!({"rated": true})).await;
        assert_cannot_steer(&room, &bob).await;
    }
}

#[tokio::test]
async fn the_host_link_does_not_shed_a_stake_however_often_it_is_passed_on() {
    let database = Database::sqlite();
    let mut node = Node::start(&database).await;
    let players = accounts(&node, ["ann", "bob"]).await;
    let mut room = Room::started_by(&players[0], &players, json!({"rated": true})).await;

    let lobby = room.hand_to(&node.guest("Another browser").await).await;
    assert_eq!(each(&lobby["players"], "id"), json!([players[0].id, players[1].id]));
    assert_cannot_steer(&room, &players[1]).await;

    room.hand_to(&node.account("unrelated").await).await;
    node.restart().await;
    assert_cannot_steer(&room, &players[1]).await;
}

#[tokio::test]
async fn a_stake_holds_though_the_lobby_was_handed_over_before_the_start() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let ann = node.account("ann").await;
    let bots = [bot_of(&ann, "Own").await, owned_bot(&node, "Other").await];
    let mut room = Room::open(&ann, &bots, json!({})).await;

    room.hand_to(&node.guest("Another browser").await).await;
    room.start(json!({"rated": true})).await;

    assert_cannot_steer(&room, &bots[1]).await;
}

#[tokio::test]
async fn a_player_who_becomes_the_host_in_mid_contest_may_resume_it_and_no_more() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let players = accounts(&node, ["ann", "bob", "cy"]).await;
    let mut room = Room::started(&node, &players, json!({"rated": true, "paced": true})).await;
    assert_eq!(room.order("pause").await["host_has_stake"], false);

    room.hand_to(&players[0]).await;
    assert_cannot_steer(&room, &players[1]).await;

    room.order("resume").await;
    assert_eq!(room.favourites_win_every_round().await["winners"], json!([0]));
}

#[tokio::test]
async fn a_guest_host_who_signs_in_to_a_players_account_has_a_stake() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let bots = owned_bots(&node, ["Rook", "Pawn"]).await;
    let mut room = Room::started(&node, &bots, json!({"rated": true})).await;

    room.host = sign_in(&room.host, "Rook-owner").await;

    assert_cannot_steer(&room, &bots[1]).await;
}

#[tokio::test]
async fn a_lost_match_cannot_be_replayed_once_it_is_over_but_the_lobby_can_be_closed() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let players = accounts(&node, ["ann", "bob"]).await;
    let room = Room::started_by(&players[1], &players, json!({"rated": true})).await;
    let lost = room.favourites_win().await["matches"][0].clone();

    let replay = room.path(&format!("matches/{}/replay", text(&lost["id"])));
    assert_eq!(room.host.refusal("POST", &replay, json!({})).await, "409 conflict");
    assert_eq!(room.order("finish").await["winners"], json!([0]));
}

#[tokio::test]
async fn a_host_steers_a_rated_contest_of_others_and_an_unrated_one_of_their_own() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let [ann, bob, cy, teacher] = accounts(&node, ["ann", "bob", "cy", "teacher"]).await;
    let players = [ann.clone(), bob, cy];
    for (host, rated) in [(&teacher, true), (&ann, false)] {
        let room = Room::started_by(host, &players, json!({"rated": rated})).await;
        let paused = room.order("pause").await;
        assert_eq!(paused["host_has_stake"], false);
        room.replay(&paused["matches"][0]).await;
        room.remove(&players[1]).await;
        assert_eq!(room.order("stop").await["state"], "stopped");
    }
}
