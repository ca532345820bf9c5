use futures_util::future::join_all;

use crate::support::*;

on_both_databases! {
    async fn the_code_lets_in_and_the_watch_link_does_not(database) {
        let node = Node::start(&database).await;
        let (host, ann, eve) = (node.guest("Host").await, node.guest("<b>Ånn 🎲 '; --").await, node.guest("Eve").await);
        let lobby = host.host(json!({"ruleset": "uttt"})).await;
        let made = host.get(&lobby).await;
        let (code, watch) = (text(&made["code"]), format!("/lobbies/{}", text(&made["id"])));
        assert_eq!((code.split(' ').count(), &made["players"], &made["invitation"]["local_only"]), (3, &json!([]), &json!(true)));
        let joined = ann.join(&format!("/lobbies/{}", code.to_uppercase())).await;
        assert_eq!(joined["players"], json!([{"id": ann.id, "name": "<b>Ånn 🎲 '; --", "kind": "human", "away": false}]));
        assert_eq!(ann.join(&lobby).await["players"], joined["players"]);

        let watched = eve.get(&watch).await;
        assert_eq!((&watched["code"], &watched["invitation"]), (&Value::Null, &Value::Null));
        assert!(!watched.to_string().contains(&code.replace(' ', "-")));
        assert_eq!(ann.get(&watch).await["code"], code);
        assert_eq!(eve.refusal("POST", &format!("{watch}/join"), json!({})).await, "403 forbidden");
        assert_eq!(eve.refusal("POST", "/lobbies/no-such-words/join", json!({})).await, "404 not_found");
        assert_eq!(eve.refusal("POST", &format!("{lobby}/join"), json!({"name": "<B>ånn  🎲 '; --"})).await, "409 name_taken");
        for (method, path) in [("POST", "/start"), ("PATCH", ""), ("POST", "/finish"), ("POST", "/stop"), ("POST", "/host-key")] {
            assert_eq!(ann.refusal(method, &format!("{lobby}{path}"), json!({})).await, "403 not_host");
        }
        assert_eq!(host.refusal("POST", &format!("{lobby}/start"), json!({})).await, "409 conflict");
        assert_eq!(host.refusal("POST", &format!("{lobby}/start"), json!({"players": [ann.id, eve.id]})).await, "422 invalid");
        assert_eq!(host.refusal("PATCH", &lobby, json!({"games": 0})).await, "422 invalid");
        for name in ["", " \u{200b}", "a\u{0}b", "\u{1b}[2J", &"x".repeat(41)] {
            assert_eq!(eve.refusal("POST", "/guests", json!({"name": name})).await, "422 invalid");
        }
    }

    async fn the_host_locks_removes_bans_hands_over_and_finishes(database) {
        let node = Node::start(&database).await;
        let duel = Duel::of_guests(&node, json!({"ruleset": "tictactoe", "games": 5, "listed": true})).await;
        let ([ann, bob], lobby, eve) = (&duel.players, &duel.lobby, node.guest("Eve").await);
        assert_eq!(eve.get("/lobbies").await[0]["game"], duel.game_id());
        assert_eq!(ann.refusal("POST", &format!("{lobby}/start"), json!({})).await, "409 already_started");
        ann.ok("PATCH", lobby, json!({"locked": true, "listed": false})).await;
        assert_eq!((eve.refusal("POST", &format!("{lobby}/join"), json!({})).await, eve.get("/lobbies").await), ("403 lobby_locked".into(), json!([])));
        ann.ok("PATCH", lobby, json!({"locked": false})).await;

        let mut socket = Socket::playing(bob, duel.code()).await;
        ann.ok("PUT", &format!("{lobby}/bans/{}", bob.id), Value::Null).await;
        assert_eq!(socket.hears(|it| it["type"] == "unseated").await["reason"], "banned");
        assert!(socket.heard.iter().any(|it| it["game"]["result"]["reason"] == "abandoned"));
        assert_eq!(ann.final_stats(lobby).await["matches"][0]["winner"], "Ann");
        assert_eq!(bob.refusal("POST", &format!("{lobby}/join"), json!({"name": "Rob"})).await, "403 banned");
        assert_eq!(eve.refusal("POST", &format!("{lobby}/join"), json!({"name": "bob"})).await, "403 banned");
        ann.ok("DELETE", &format!("{lobby}/bans/{}", bob.id), Value::Null).await;
        bob.join(lobby).await;

        let key = ann.post(&format!("{lobby}/host-key"), json!({})).await;
        assert_eq!(eve.refusal("POST", &format!("{lobby}/claim"), json!({"key": "guess"})).await, "403 forbidden");
        assert_eq!(eve.post(&format!("{lobby}/claim"), key).await["host"]["name"], "Eve");
        let game = eve.start(lobby, json!({})).await;
        assert_eq!(eve.post(&format!("{lobby}/finish"), json!({})).await["contest"]["state"], "stopped");
        assert_eq!(eve.get(&game).await["result"], json!({"winner": null, "ranks": [1, 1], "reason": "abandoned"}));
        assert_eq!(eve.refusal("POST", &format!("{lobby}/join"), json!({})).await, "409 lobby_finished");
    }

    async fn a_crowd_fills_a_lobby_to_its_limit_and_no_further(database) {
        let node = Node::start(&database).await;
        let host = node.guest("Host").await;
        let lobby = host.host(json!({"ruleset": "uttt"})).await;
        let (node, join, mut refusals) = (&node, &format!("{lobby}/join"), Vec::new());
        for wave in 0..26 {
            let joining = (0..10).map(|number| async move { node.guest(&format!("P{wave}-{number}")).await.call("POST", join, json!({})).await });
            refusals.extend(join_all(joining).await.into_iter().filter(|(status, _)| *status != 200).map(|(_, it)| it["error"]["code"].clone()));
        }
        assert_eq!((refusals, list(&host.get(&lobby).await["players"]).len()), (vec![json!("lobby_full"); 4], 256));
    }

    async fn strangers_who_ask_together_are_all_paired_once(database) {
        let node = Node::start(&database).await;
        let first = node.guest("Same Name").await;
        let waiting = first.post("/quick-match", json!({"ruleset": "yahtzee"})).await;
        assert_eq!((&waiting["waiting"], &first.get("/quick-match").await[0]["you"]), (&json!(true), &json!(true)));
        let mut games = join_all((0..10).map(async |_| node.guest("Same Name").await.meet_a_stranger("three").await)).await;
        games.sort();
        assert!(games.chunk_by(|a, b| a == b).all(|pair| pair.len() == 2), "{games:?}");
    }

    async fn abandoned_lobbies_and_idle_guests_expire_but_games_are_kept(database) {
        let mut node = Node::start(&database).await;
        let (saved, idle) = (Duel::of_guests(&node, json!({"ruleset": "tictactoe"})).await, node.guest("Idle").await);
        let (played, empty) = (Duel::of_guests(&node, json!({"ruleset": "tictactoe"})).await, idle.host(json!({"ruleset": "uttt"})).await);
        played.win().await;
        idle.until(&played.lobby, |lobby| !lobby["contest"]["ended_at"].is_null()).await;
        node.process.kill();
        database.execute("UPDATE lobbies SET expires_at = 1; UPDATE players SET expires_at = 1").await;
        node.restart().await;
        eventually("the guest to go", async || (idle.call("GET", "/me", Value::Null).await.0 == 401).then_some(())).await;
        assert_eq!(node.visitor().refusal("GET", &empty, Value::Null).await, "404 not_found");
        assert_eq!(played.players[1].get(&played.lobby).await["finished"], true);
        assert_eq!(saved.win().await["result"]["winner"], 0);
    }
}

#[tokio::test]
async fn invitations_use_the_public_url() {
    let database = Database::sqlite();
    let node = Node::with_flags(&database, &["--public-url", "https://games.example.org/"]).await;
    let lobby = node.guest("Host").await.post("/lobbies", json!({"ruleset": "uttt"})).await;
    let slug = text(&lobby["code"]).replace(' ', "-");
    assert_eq!(
        lobby["invitation"],
        json!({
            "url": format!("https://games.example.org/join/{slug}"),
            "connect": format!("parlor connect {slug} \"python3 bot.py\" --server https://games.example.org"),
            "local_only": false,
        })
    );
}

#[tokio::test]
async fn the_committed_openapi_document_is_the_served_one() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let served = node
        .visitor()
        .request("GET", "/api/v1/openapi.json")
        .send()
        .await
        .unwrap()
        .text()
        .await
        .unwrap();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/openapi.json");
    if std::env::var_os("PARLOR_UPDATE_OPENAPI").is_some() {
        std::fs::write(path, &served).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == served,
        "run this test with PARLOR_UPDATE_OPENAPI=1, then `npm run generate` in web/"
    );
}
