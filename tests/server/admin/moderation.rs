use super::{PASSWORD, column, log, managed, moderated};
use crate::support::{Database, Duel, Node, Socket, Value, json, text};

run_on_both_databases!(
    a_reported_title_is_unlisted_and_its_lobby_closed,
    a_new_name_reaches_lobbies_and_past_games
);

async fn a_reported_title_is_unlisted_and_its_lobby_closed(database: Database) {
    let (node, admin) = moderated(&database).await;
    let duel = Duel::of_guests(
        &node,
        json!({"ruleset": "tictactoe", "title": "Rude <b>", "listed": true}),
    )
    .await;
    let [host, bob] = &duel.players;
    let listed = &node.visitor().get("/lobbies").await[0];
    assert_eq!(listed["host_guest"], true);
    let id = text(&listed["id"]);
    for (user, reason) in [(bob, "Not nice"), (bob, "Tapped twice"), (&node.visitor(), "")] {
        user.post("/reports", json!({"lobby": id, "reason": reason})).await;
    }
    // Changing it does not hide what it was.
    host.ok("PATCH", &duel.lobby, json!({"title": "Ruder"})).await;
    bob.post("/reports", json!({"lobby": id})).await;
    let reports = admin.get("/admin/reports").await;
    assert_eq!(column(&reports, "text"), ["Rude <b>", "Ruder"]);
    assert_eq!((&reports[0]["count"], &reports[0]["reasons"]), (&json!(2), &json!(["Not nice"])));
    assert_eq!((&reports[0]["lobby"], &reports[0]["player"]["id"]), (&json!(id), &json!(host.id)));
    for _ in 0..2 {
        admin.delete(&format!("/admin/reports/{}", text(&reports[0]["id"]))).await;
    }
    assert_eq!(column(&admin.get("/admin/reports").await, "text"), ["Ruder"]);

    let mut follower = Socket::of(bob).await;
    follower.ok(json!({"type": "follow"})).await;
    for measure in ["/listing", "/listing"] {
        admin.delete(&format!("/admin/lobbies/{id}{measure}")).await;
    }
    assert_eq!(
        (bob.get("/lobbies").await, admin.get("/admin/reports").await),
        (json!([]), json!([]))
    );
    assert_eq!(host.refusal("PATCH", &duel.lobby, json!({"listed": true})).await, "403 forbidden");
    host.play(&duel.game, 0, "0,0").await;

    for measure in ["", "", "/title", "/title"] {
        admin.delete(&format!("/admin/lobbies/{id}{measure}")).await;
    }
    follower.hears(|message| message["type"] == "lobby_news").await;
    let lobby = bob.get(&duel.lobby).await;
    assert_eq!(
        (&lobby["finished"], &lobby["sanction"], &lobby["title"]),
        (&json!(true), &json!("closed"), &json!(""))
    );
    let game = bob.get(&duel.game).await;
    assert_eq!((&game["result"]["winner"], &game["remark"]), (&Value::Null, &json!("called_off")));
    let start = host.told("POST", &format!("{}/start", duel.lobby), json!({})).await;
    assert_eq!(start, "409 An administrator has closed this lobby.");
    assert_eq!(
        log(&admin).await,
        [
            "Root: dismiss_report Rude <b> ()",
            "Root: unlist_lobby Ruder ()",
            "Root: close_lobby Ruder ()",
            "Root: clear_title Ruder ()"
        ]
    );
}

async fn a_new_name_reaches_lobbies_and_past_games(database: Database) {
    let (node, admin) = moderated(&database).await;
    let ann = node.guest("Ann").await;
    let eve = node.account("Eve").await;
    let lobby = ann.host(json!({"ruleset": "tictactoe"})).await;
    let id = ann.join(&lobby).await["id"].clone();
    eve.post(&format!("{lobby}/join"), json!({"name": "Foul \"\\ word"})).await;
    let game = ann.start(&lobby, json!({})).await;
    Duel { players: [ann.clone(), eve.clone()], lobby: lobby.clone(), game: game.clone() }
        .win()
        .await;
    ann.final_stats(&lobby).await;
    ann.post("/reports", json!({"player": eve.id, "lobby": id})).await;
    assert_eq!(column(&admin.get("/admin/reports").await, "text"), ["Foul \"\\ word"]);

    assert_eq!(admin.ok("PATCH", &managed(&eve), json!({"name": "Ann"})).await["name"], "Ann");
    assert_eq!(admin.get("/admin/reports").await, json!([]));
    let players = &ann.get(&game).await["players"];
    assert_eq!(column(players, "name"), ["Ann", "Ann 2"]);
    assert_eq!((&players[0]["guest"], &players[1]["guest"]), (&json!(true), &Value::Null));
    let history = format!("/players/{}/games", ann.id);
    for path in [
        &lobby,
        &format!("{lobby}/stats"),
        &format!("{lobby}/records"),
        &format!("{lobby}/standings.csv"),
        &history,
    ] {
        let page = ann.get(path).await.to_string();
        assert!(page.contains("Ann 2") && !page.contains("Foul"), "{path}: {page}");
    }

    assert_eq!(log(&admin).await, ["Root: rename Eve (Ann)"]);
    eve.post("/me/delete", json!({"password": PASSWORD})).await;
    assert_eq!(log(&admin).await, ["Root: rename Deleted player (Deleted player)"]);
    assert_eq!(
        admin.refusal("PUT", &format!("{}/ban", managed(&eve)), Value::Null).await,
        "404 not_found"
    );
}

#[tokio::test]
async fn posing_is_refused_on_every_way_to_a_name_once_there_is_an_administrator() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let early = node.guest("admin").await;
    node.guest("House (hard)").await;
    assert_eq!(
        early.refusal("POST", "/reports", json!({"player": early.id})).await,
        "409 conflict"
    );

    let admin = node.staff(&database, "Okafor", "admin").await;
    let details = json!({"name": "Chess Club", "notice": "Be kind", "contact": "club@example.org"});
    admin.put("/admin/site", details).await;
    let site = &node.visitor().get("/server").await["site"];
    assert_eq!(
        (&site["name"], &site["notice"], &site["moderated"]),
        (&json!("Chess Club"), &json!("Be kind"), &json!(true))
    );
    let ann = node.account("Ann").await;
    let lobby = ann.host(json!({"ruleset": "three"})).await;
    let join = format!("{lobby}/join");
    for name in ["\u{410}dmin", "House (hard)", "0kafor", "chess club"] {
        let body = json!({"name": name, "email": "new@example.org", "password": PASSWORD});
        for path in ["/guests", "/accounts"] {
            assert_eq!(
                node.visitor().refusal("POST", path, body.clone()).await,
                "422 invalid",
                "{name} {path}"
            );
        }
        for (method, path) in [("PATCH", "/me"), ("POST", "/me/bots"), ("POST", &join)] {
            assert_eq!(
                ann.refusal(method, path, body.clone()).await,
                "422 invalid",
                "{name} {path}"
            );
        }
    }
    let mut connect =
        node.client(&["connect", lobby.trim_start_matches("/lobbies/"), "house:easy"]);
    assert!(!connect.exit().await.success());
    assert!(connect.output().contains("--name"), "{}", connect.output());

    // An old name stays, the house keeps its own, and staff may say what they are.
    early.join(&lobby).await;
    ann.post(&format!("{lobby}/house"), json!({"level": "hard"})).await;
    admin.ok("PATCH", "/me", json!({"name": "Okafor (admin)"})).await;
}
