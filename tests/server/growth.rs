//! Large contests and long-lived sockets.

use futures_util::future::join_all;

use crate::support::*;

/// Has the first player of each match in play resign, and waits for the next round to be paired.
async fn play_round(host: &User, players: &[User], lobby: &str) -> Value {
    let contest = host.post(&format!("{lobby}/next-round"), json!({})).await["contest"].clone();
    let resign = async |it: &Value| {
        let loser = &players[it["players"][0].as_u64().unwrap() as usize];
        loser
            .post(&format!("/games/{}/forfeit", text(&it["game"])), json!({"reason": "resign"}))
            .await;
    };
    join_all(list(&contest["matches"]).iter().filter(|it| it["state"] == "playing").map(resign))
        .await;
    host.until(lobby, |it| it["contest"]["state"] == "waiting").await["contest"].clone()
}

async fn paced_round_robin(node: &Node, size: usize) -> (User, Vec<User>, String) {
    let host = node.guest("Host").await;
    let lobby = host.host(json!({"ruleset": "tictactoe", "paced": true})).await;
    let mut players = Vec::new();
    for number in 0..size {
        players.push(node.guest(&format!("p{number}")).await);
        players[number].join(&lobby).await;
    }
    host.start(&lobby, json!({})).await;
    (host, players, lobby)
}

on_both_databases! {
    async fn a_large_contests_view_follows_its_rounds_and_replays_as_a_fresh_reading_does(database) {
        let mut node = Node::start(&database).await;
        let (host, players, lobby) = paced_round_robin(&node, 24).await;
        let mut contest = Value::Null;
        for round in 1..=4 {
            contest = play_round(&host, &players, &lobby).await;
            assert_eq!((&contest["finished_matches"], list(&contest["matches"]).len()), (&json!(12 * round), 12 * round + 12));
        }
        let struck = contest["matches"][0]["id"].clone();
        let replaying = host.post(&format!("{lobby}/matches/{}/replay", text(&struck)), json!({})).await;
        assert_eq!(replaying["contest"]["finished_matches"], 47);
        let again = list(&replaying["contest"]["matches"]).iter().find(|it| it["state"] == "playing").unwrap();
        let other_loser = &players[again["players"][1].as_u64().unwrap() as usize];
        other_loser.post(&format!("/games/{}/forfeit", text(&again["game"])), json!({"reason": "resign"})).await;
        let cached = play_round(&host, &players, &lobby).await;
        assert!(cached["finished_matches"] == 60 && list(&cached["matches"]).iter().all(|it| it["id"] != struck));
        node.restart().await;
        assert_eq!(host.get(&lobby).await["contest"], cached);
    }
}

#[tokio::test]
async fn a_socket_is_sent_the_latest_rounds_of_a_contest_too_large_for_any_view() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let (host, players, lobby) = paced_round_robin(&node, 66).await;
    let mut contest = Value::Null;
    for _ in 0..8 {
        contest = play_round(&host, &players, &lobby).await;
    }
    let mut watcher = Socket::of(&node.visitor()).await;
    watcher.ok(json!({"type": "watch_lobby", "lobby": &lobby[9..]})).await;
    let seen = &watcher.heard[0]["lobby"]["contest"];
    assert_eq!(list(&seen["matches"]), &list(&contest["matches"])[9 * 33 - 256..]);
    assert_eq!(
        (&seen["standings"], &seen["finished_matches"]),
        (&contest["standings"], &json!(8 * 33))
    );
}

#[tokio::test]
async fn subscriptions_that_the_server_has_ended_leave_room_for_new_ones() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let ann = node.guest("Ann").await;
    let mut socket = Socket::of(&ann).await;
    let enter = async |socket: &mut Socket| {
        let lobby = ann.host(json!({"ruleset": "yahtzee"})).await;
        let id = ann.join(&lobby).await["id"].clone();
        let game = ann.start(&lobby, json!({})).await;
        socket.ok(json!({"type": "play", "lobby": id})).await;
        socket.ok(json!({"type": "watch_game", "game": &game[7..]})).await;
        (lobby, id)
    };
    for _ in 0..205 {
        let (lobby, id) = enter(&mut socket).await;
        ann.post(&format!("{lobby}/finish"), json!({})).await;
        socket.hears(|it| it["type"] == "unseated" && it["lobby"] == id).await;
        socket.heard.clear();
    }
    eventually("the feeds to end", async || (node.metric("feeds").await == 0).then_some(())).await;
    for _ in 0..100 {
        enter(&mut socket).await;
    }
    let one_more = ann.host(json!({"ruleset": "uttt"})).await;
    assert_eq!(
        socket.ask(&json!({"type": "watch_lobby", "lobby": &one_more[9..]}).to_string()).await,
        "conflict"
    );
}
