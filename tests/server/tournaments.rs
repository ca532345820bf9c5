use std::collections::HashSet;

use crate::support::*;

async fn house_field(host: &User, settings: Value, players: usize) -> String {
    let lobby = host.host(settings).await;
    for level in ["hard", "random", "easy"].iter().cycle().take(players) {
        host.post(&format!("{lobby}/house"), json!({"level": level})).await;
    }
    lobby
}

fn pair(of_match: &Value) -> Vec<String> {
    let mut names: Vec<String> =
        list(&of_match["players"]).iter().map(|player| text(&player["token"])).collect();
    names.sort();
    names
}

on_both_databases! {
    async fn every_format_runs_to_its_end(database) {
        let node = Node::start(&database).await;
        let host = node.guest("Host").await;
        let lobby = house_field(&host, json!({"ruleset": "tictactoe", "games": 2}), 5).await;
        for (format, matches) in [("round-robin", 10..=10), ("double-elimination", 8..=9), ("swiss", 6..=10)] {
            host.start(&lobby, json!({"format": format})).await;
            let stats = host.final_stats(&lobby).await;
            assert!(matches.contains(&list(&stats["matches"]).len()), "{format}: {stats}");
            assert!(list(&stats["matches"]).iter().all(|it| it["state"] == "finished" && list(&it["games"]).len() >= 2));
            assert!(format != "double-elimination" || list(&stats["matches"]).iter().all(|it| it["winner"].is_string()));
            assert_eq!(list(&stats["ranking"]["players"]).len(), 5);
        }
    }

    async fn the_host_paces_pauses_replays_and_removes(database) {
        let node = Node::start(&database).await;
        let host = node.guest("Host").await;
        let lobby = house_field(&host, json!({"ruleset": "tictactoe", "paced": true, "concurrency": 1}), 4).await;
        let order = async |name: &str| host.post(&format!("{lobby}/{name}"), json!({})).await["contest"].clone();
        let waiting = async |finished: u32| {
            host.until(&lobby, |it| it["contest"]["state"] == "waiting" && it["contest"]["finished_matches"] == finished).await["contest"].clone()
        };
        order("start").await;
        let contest = waiting(2).await;
        let stats = host.get(&format!("{lobby}/stats")).await;
        assert_eq!(list(&stats["matches"]).iter().filter(|it| it["state"] == "upcoming" && it["winner"].is_null()).count(), 4);

        let struck = text(&contest["matches"][0]["id"]);
        order(&format!("matches/{struck}/replay")).await;
        let replayed = waiting(2).await;
        assert!(list(&replayed["matches"]).iter().all(|it| it["id"] != struck));
        order("pause").await;
        let paused = order("next-round").await;
        assert_eq!((&paused["state"], &paused["matches"][2]["state"]), (&json!("paused"), &json!("upcoming")));
        order("resume").await;
        waiting(4).await;

        host.ok("DELETE", &format!("{lobby}/players/{}", text(&contest["players"][0]["id"])), Value::Null).await;
        order("next-round").await;
        let stats = host.final_stats(&lobby).await;
        assert_eq!(list(&stats["matches"]).iter().map(pair).collect::<HashSet<_>>().len(), 6);
        let walkover = list(&stats["matches"]).iter().find(|it| it["games"] == json!([])).unwrap();
        assert!(pair(walkover).contains(&"House (hard)".into()) && walkover["winner"].is_string() && walkover["winner"] != "House (hard)");
    }

    async fn a_kill_half_way_loses_no_game_and_plays_none_twice(database) {
        let mut node = Node::start(&database).await;
        let host = node.guest("Host").await;
        let lobby = host.host(json!({"ruleset": "tictactoe", "games": 4, "bot_move_time_ms": 20_000})).await;
        let _bots: Vec<_> = (0..5).map(|_| node.client(&["connect", &lobby[9..], &bot("first.py slow")])).collect();
        host.until(&lobby, |it| list(&it["players"]).len() == 5).await;
        host.start(&lobby, json!({})).await;
        let before = host.until(&lobby, |it| list(&it["games"]).len() >= 18).await;
        node.restart().await;

        let (stats, after) = (host.final_stats(&lobby).await, host.get(&lobby).await);
        assert!(list(&before["games"]).iter().all(|id| list(&after["games"]).contains(id)));
        assert_eq!((list(&stats["matches"]).iter().map(pair).collect::<HashSet<_>>().len(), list(&after["games"]).len()), (10, 40));
        // With no forfeit, whoever opens wins on the seventh move.
        assert!(list(&stats["matches"]).iter().flat_map(|it| list(&it["games"])).all(|game| list(&game["moves"]).len() == 7));
    }
}

#[tokio::test]
async fn a_team_forfeits_only_while_it_is_away() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let host = node.guest("Host").await;
    let lobby = house_field(
        &host,
        json!({"ruleset": "tictactoe", "games": 2, "paced": true, "bot_move_time_ms": 60_000}),
        3,
    )
    .await;
    let connect = async || {
        let team = node.client(&["connect", &lobby[9..], &bot("first.py"), "--name", "=1+1"]);
        host.until(&lobby, |it| it["players"][3]["away"] == false).await;
        team.says("Joined").await;
        team
    };
    drop(connect().await);
    host.start(&lobby, json!({})).await;
    host.until(&lobby, |it| it["contest"]["state"] == "waiting").await;
    let _mended = connect().await;
    for round in [2, 3] {
        host.until(&lobby, |it| {
            it["contest"]["state"] == "waiting" && it["contest"]["round"] == round
        })
        .await;
        host.post(&format!("{lobby}/next-round"), json!({})).await;
    }
    host.final_stats(&lobby).await;
    let records =
        parlor_rules::read_games(text(&host.get(&format!("{lobby}/records")).await).as_bytes())
            .records;
    let theirs =
        records.iter().filter(|record| record.players.iter().any(|player| player.name == "=1+1"));
    let reasons: Vec<String> =
        theirs.map(|record| record.result.clone().unwrap().reason.to_string()).collect();
    assert_eq!(reasons, ["abandoned", "abandoned", "rules", "rules", "rules", "rules"]);
    for (file, rows) in [("standings", 5), ("matches", 7)] {
        let csv = text(&host.get(&format!("{lobby}/{file}.csv")).await);
        assert!(
            csv.contains("\"'=1+1\"") && !csv.contains("\"=") && csv.lines().count() == rows,
            "{csv}"
        );
    }
}

#[tokio::test]
async fn long_stats_come_in_pages_of_whole_matches() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let host = node.guest("Host").await;
    let lobby =
        house_field(&host, json!({"ruleset": "three", "opening": ["start 2"], "games": 700}), 3)
            .await;
    host.start(&lobby, json!({})).await;
    assert_eq!(list(&host.final_stats(&lobby).await["matches"]).len(), 2);
    let first = host.request("GET", &format!("/api/v1{lobby}/stats")).send().await.unwrap();
    let next = first.headers()["link"]
        .to_str()
        .unwrap()
        .split(['<', '>'])
        .nth(1)
        .unwrap()
        .replace("/api/v1", "");
    assert_eq!(list(&host.get(&next).await["matches"][0]["games"]).len(), 700);
}
