//! One socket for all of a person's lobbies.

use super::{following, tic_tac_toe};
use crate::support::*;

/// Bob's only tab is on `bobs`, and all else happens through `anns`.
async fn bob_is_told_and_present(anns: &Node, bobs: &Node) {
    let earlier = tic_tac_toe(anns).await;
    let [ann, bob] = &earlier.players;
    let mut tab = following(&bob.at(bobs)).await;
    tab.hears(|it| it["game"]["id"] == earlier.game_id()).await;

    let duel = Duel::between([ann.clone(), bob.clone()], json!({"ruleset": "tictactoe"})).await;
    tab.hears(|it| it["game"]["id"] == duel.game_id()).await;
    duel.play(&["0,0"]).await;
    tab.hears(|it| it["game"]["id"] == duel.game_id() && it["game"]["turn"] == 1).await;
    duel.win().await;
    tab.hears(|it| it["game"]["result"]["winner"] == 0).await;

    let id = text(&ann.post(&format!("{}/rematch", duel.lobby), json!({"contest": 1})).await["id"]);
    tab.hears(|it| *it == json!({"type": "lobby_news", "lobby": id})).await;

    // By now his requests to the first lobby no longer count, so only the tab keeps him there.
    pause(10_500).await;
    let mut watcher = Socket::of(ann).await;
    watcher.ok(json!({"type": "watch_lobby", "lobby": earlier.code()})).await;
    assert_eq!(
        watcher.hears(|it| it["type"] == "lobby").await["lobby"]["players"][1]["away"],
        false
    );
    drop(tab);
    watcher.hears(|it| it["lobby"]["players"][1]["away"] == true).await;
}

#[tokio::test]
async fn a_follower_is_told_of_every_game_and_is_present_in_every_lobby() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    bob_is_told_and_present(&node, &node).await;
}

#[tokio::test]
async fn so_is_a_follower_on_another_node() {
    let database = Database::postgres();
    let nodes = [Node::start(&database).await, Node::start(&database).await];
    bob_is_told_and_present(&nodes[0], &nodes[1]).await;
}

#[tokio::test]
async fn watchers_are_counted_on_every_node_and_players_are_not() {
    let database = Database::postgres();
    let nodes = [Node::start(&database).await, Node::start(&database).await];
    let duel = tic_tac_toe(&nodes[0]).await;
    let mut sockets = Vec::new();
    for user in [duel.players[0].clone(), nodes[0].visitor(), nodes[1].guest("Eve").await] {
        let mut socket = Socket::of(&user).await;
        socket.ok(json!({"type": "watch_game", "game": duel.game_id()})).await;
        sockets.push(socket);
    }
    let company = format!("{}/company", duel.game);
    for node in &nodes {
        node.visitor().until(&company, |it| it["watchers"] == 2).await;
    }
    sockets.pop();
    nodes[0].visitor().until(&company, |it| it["watchers"] == 1).await;
}

async fn own_lobbies(database: Database) {
    let node = Node::start(&database).await;
    let duel = tic_tac_toe(&node).await;
    let [ann, bob] = &duel.players;
    duel.win().await;
    ann.post(&format!("{}/rematch", duel.lobby), json!({"contest": 1})).await;
    let practice = bob.host(json!({"ruleset": "uttt"})).await;
    bob.join(&practice).await;
    bob.post(&format!("{practice}/house"), json!({"level": "easy"})).await;
    bob.start(&practice, json!({})).await;
    bob.host(json!({"ruleset": "yahtzee", "title": "Friday"})).await;
    let closed = bob.host(json!({"ruleset": "three"})).await;
    bob.post(&format!("{closed}/finish"), json!({})).await;

    let line =
        |it: &Value| json!([it["ruleset"], it["hosting"], it["seated"], it["rematch_offered"]]);
    let lines = async |user: &User| {
        list(&user.get("/me/lobbies").await).iter().map(line).collect::<Vec<_>>()
    };
    assert_eq!(
        lines(bob).await,
        [json!(["yahtzee", true, false, false]), json!(["tictactoe", false, true, true])]
    );
    assert_eq!(lines(ann).await, [json!(["tictactoe", true, true, false])]);
}

on_both_databases! {
    async fn a_player_has_a_list_of_their_lobbies(database) {
        own_lobbies(database).await;
    }
}
