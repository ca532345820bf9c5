//! Every start keeps its page and its downloads, and they tell the whole story.

use super::people::{bot_of, guests};
use super::room::{DRAWN, Room, forfeit};
use super::sheet::{download, download_records, each};
use crate::support::*;

run_on_both_databases!(
    a_contest_reads_the_same_after_later_starts_a_restart_and_the_lobbys_end,
    the_lobby_lists_its_contests_with_their_winners_twenty_at_a_time,
    the_json_download_is_whole_past_two_thousand_games,
    records_say_where_they_were_played_and_whether_they_are_struck,
    spreadsheets_count_forfeits_and_name_the_account_behind_a_bot,
);

const FILES: [&str; 5] = ["standings.csv", "matches.csv", "stats.json", "stats", "records"];

async fn files(room: &Room, query: &str) -> Vec<String> {
    let mut files = Vec::new();
    for name in FILES {
        files.push(download(&room.watcher, &room.path(&format!("{name}{query}"))).await);
    }
    files
}

async fn a_contest_reads_the_same_after_later_starts_a_restart_and_the_lobbys_end(
    database: Database,
) {
    let mut node = Node::start(&database).await;
    let players = guests(&node, ["Ann", "Bob", "Cy"]).await;
    let mut room = Room::started(&node, &players, json!({"format": "double-elimination"})).await;
    let first = room.favourites_win().await;
    let first_files = files(&room, "").await;
    let first_games = room.records().await.len();
    assert_eq!(first["winners"], json!([0]));

    room.players.reverse();
    room.start(json!({"format": "round-robin"})).await;
    assert_eq!(room.watcher.get(&room.path("contests/1")).await, first);
    assert_eq!(files(&room, "?contest=1").await, first_files);
    let second = room.favourites_win().await;
    room.remove(&players[0]).await;
    room.order("finish").await;
    node.restart().await;

    assert_eq!(room.watcher.get(&room.path("contests/1")).await, first);
    assert_eq!(room.watcher.get(&room.path("contests/2")).await, second);
    assert_eq!(files(&room, "?contest=1").await, first_files);
    assert_eq!(room.sheet("standings.csv?contest=1").await.column("player"), ["Ann", "Bob", "Cy"]);
    assert_eq!(room.sheet("standings.csv").await.column("player"), ["Cy", "Bob", "Ann"]);
    assert_eq!(room.records().await.len(), first_games + 3);
    for missing in FILES.map(|name| format!("{name}?contest=3")) {
        let refusal = room.watcher.refusal("GET", &room.path(&missing), Value::Null).await;
        assert_eq!(refusal, "404 not_found", "{missing}");
    }
    let refusal = room.watcher.refusal("GET", &room.path("contests/3"), Value::Null).await;
    assert_eq!(refusal, "404 not_found");
}

async fn the_lobby_lists_its_contests_with_their_winners_twenty_at_a_time(database: Database) {
    let node = Node::start(&database).await;
    let players = guests(&node, ["Ann", "Bob"]).await;
    let room = Room::open(&players[0], &players, json!({})).await;
    let nothing = room.watcher.get(&room.path("contests")).await;
    assert_eq!(nothing, json!({"contests": [], "next": null}));
    for number in 1..=21 {
        room.start(json!({})).await;
        room.win(&room.game().await, &players[number % 2]).await;
    }
    room.start(json!({})).await;
    room.order("stop").await;
    room.start(json!({})).await;

    let first = room.watcher.get(&room.path("contests")).await;
    let second = room.watcher.get(&room.path(&format!("contests?before={}", first["next"]))).await;
    assert_eq!(each(&first["contests"], "number"), (4..=23).rev().collect::<Value>());
    assert_eq!(each(&second["contests"], "number"), json!([3, 2, 1]));
    assert_eq!(second["next"], Value::Null);
    let line = |it: &Value| json!([it["state"], each(&it["winners"], "name"), it["decision"]]);
    assert_eq!(line(&first["contests"][0]), json!(["playing", [], null]));
    assert_eq!(line(&first["contests"][1]), json!(["stopped", [], "stopped"]));
    assert_eq!(line(&first["contests"][2]), json!(["finished", ["Bob"], "games"]));
    assert_eq!(line(&second["contests"][1]), json!(["finished", ["Ann"], "games"]));
}

#[tokio::test]
async fn a_contest_that_schema_1_stored_outlives_a_new_start() {
    let database = Database::sqlite();
    std::fs::write(&database.location, include_bytes!("../fixtures/schema-1.sqlite")).unwrap();
    database.execute("UPDATE lobbies SET expires_at = NULL").await;
    let fixture: Value = serde_json::from_str(include_str!("../fixtures/schema-1.json")).unwrap();
    let lobby = "/lobbies/dentist-spinach-robe";
    let then = &fixture["answers"][format!("/api/v1{lobby}/stats")];
    let node = Node::start(&database).await;
    let host = node.visitor().becoming("/session", fixture["sign_in"].clone()).await;

    host.start(lobby, json!({"format": "round-robin"})).await;

    assert_eq!(&host.get(&format!("{lobby}/stats.json?contest=1")).await, then);
    let listed = host.get(&format!("{lobby}/contests")).await["contests"][1].clone();
    assert_eq!(listed["format"], "double-elimination");
    assert_eq!(each(&listed["winners"], "name"), json!([then["ranking"]["players"][0]]));
}

async fn the_json_download_is_whole_past_two_thousand_games(database: Database) {
    let node = Node::start(&database).await;
    let host = node.guest("Host").await;
    // The shortest game that there is, in matches that are played side by side.
    let settings = json!({"ruleset": "three", "opening": ["start 2"], "games": 72});
    let room = Room::open(&host, &[], settings).await;
    for _ in 0..8 {
        host.post(&room.path("house"), json!({"level": "hard"})).await;
    }
    room.order("start").await;
    room.contest_once("finished").await;

    let whole = host.get(&room.path("stats.json")).await;
    let first_page = host.get(&room.path("stats")).await;
    let second_page = host.get(&room.path("stats?page=2")).await;
    let games: usize = list(&whole["matches"]).iter().map(|it| list(&it["games"]).len()).sum();
    assert_eq!((games, &whole["finished"]), (28 * 72, &json!(true)));
    let paged = [list(&first_page["matches"]), list(&second_page["matches"])].concat();
    assert!(list(&whole["matches"]) == paged);
}

async fn records_say_where_they_were_played_and_whether_they_are_struck(database: Database) {
    let node = Node::start(&database).await;
    let players = guests(&node, ["Ann", "Bob", "Cy"]).await;
    let room = Room::started(&node, &players, json!({"games": 2})).await;
    let struck = room.favourites_win().await["matches"][0].clone();
    room.replay(&struck).await;
    let contest = room.favourites_win().await;
    room.start(json!({})).await;

    let records = download_records(&room.watcher, &room.path("records?contest=1")).await;
    let place = |it: &Value| json!([it["contest"], it["round"], it["struck"], it["remark"]]);
    let places_of = |of_match: &Value| -> Vec<Value> {
        records.iter().filter(|it| it["match_id"] == of_match["id"]).map(place).collect()
    };
    assert_eq!(records.len(), 8);
    assert_eq!(places_of(&struck), vec![json!([1, 1, true, "struck"]); 2]);
    for counted in list(&contest["matches"]) {
        assert_eq!(places_of(counted), vec![json!([1, counted["round"], false, null]); 2]);
    }
    let matches = room.sheet("matches.csv?contest=1").await;
    assert_eq!(json!(matches.column("match id")), each(&contest["matches"], "id"));
    assert_eq!(room.records().await[8]["contest"], 2);
}

async fn spreadsheets_count_forfeits_and_name_the_account_behind_a_bot(database: Database) {
    let node = Node::start(&database).await;
    let (ann, bob) = (node.account("ann").await, node.account("bob").await);
    let (rook, cy) = (bot_of(&ann, "Rook").await, node.guest("Cy").await);
    let players = [bob.clone(), cy.clone(), rook.clone()];
    let room = Room::started(&node, &players, json!({"games": 4})).await;
    ann.ok("PATCH", "/me", json!({"name": "Renamed"})).await;
    while let Some(game) = room.next_game().await {
        let has_rook = list(&game["players"]).iter().any(|it| it["id"] == rook.id);
        let number = game["match"]["number"].as_u64().unwrap() as usize;
        let game = room.play(&game, &DRAWN[..2]).await;
        match has_rook {
            true => forfeit(&rook, &game, ["crash", "illegal", "abandoned", "resign"][number - 1]),
            false => forfeit(&cy, &game, "resign"),
        }
        .await;
    }

    let standings = room.sheet("standings.csv").await;
    let last_columns = ["forfeits", "status", "player id", "account", "account id"];
    assert!(standings.heading.ends_with(&last_columns.map(String::from)));
    let expected = [
        format!("0,,{},bob,{}", bob.id, bob.id),
        format!("0,,{},,", cy.id),
        format!("6,,{},ann,{}", rook.id, ann.id),
    ];
    assert_eq!(standings.columns(&last_columns), expected);
    let matches = room.sheet("matches.csv").await;
    assert_eq!(matches.columns(&["decision", "no-shows"]), ["games,0"; 3]);
    let mut sides = matches.columns(&["player 1", "forfeits 1", "account 1"]);
    sides.extend(matches.columns(&["player 2", "forfeits 2", "account 2"]));
    sides.sort();
    assert_eq!(sides, ["Cy,0,", "Cy,0,", "Rook,3,ann", "Rook,3,ann", "bob,0,bob", "bob,0,bob"]);
}
