use super::{column, log, managed, moderated, rest_user, sign_in};
use crate::support::{Database, Duel, Node, Socket, User, Value, bot, json, text};

run_on_both_databases!(a_ban_ends_everything_on_every_node_and_a_pardon_revives_no_token);

const TOLD: &str = "An administrator has banned you from this site. The reason given is: Spam";

async fn a_ban_ends_everything_on_every_node_and_a_pardon_revives_no_token(database: Database) {
    let (first, admin) = moderated(&database).await;
    let second = match database.is_sqlite() {
        true => None,
        false => Some(Node::start(&database).await),
    };
    let node = second.as_ref().unwrap_or(&first);
    let ann = node.account("Ann").await;
    let eve = node.account("Eve").await;
    let robot = eve.becoming("/me/bots", json!({"name": "Robot"})).await;
    let rest = rest_user(node, "Eve").await;
    let duel = Duel::between([ann.clone(), eve.clone()], json!({"ruleset": "tictactoe"})).await;
    duel.play(&["0,0", "1,1"]).await;
    let hosted = eve.host(json!({"ruleset": "three", "listed": true})).await;
    let host_key = eve.post(&format!("{hosted}/host-key"), json!({})).await;
    let arena = ann.host(json!({"ruleset": "tictactoe"})).await;
    let code = arena.trim_start_matches("/lobbies/");
    let mut connected = node.client(&["connect", code, &bot("first.py"), "--token", &robot.token]);
    ann.until(&arena, |lobby| lobby["players"][0]["away"] == false).await;
    let mut sockets = [
        Socket::playing(&eve, duel.code()).await,
        Socket::of(&eve).await,
        Socket::of(&robot).await,
    ];
    let board = User::answer(rest.request("POST", "/games")).await.1;
    let watch = format!("/games/{}/watch?timeout=3600", text(&board["game"]["_id"]));
    let stream = rest.request("GET", &watch).send().await.unwrap();
    assert_eq!(stream.status(), 200);

    let ban = format!("{}/ban", managed(&eve));
    for _ in 0..2 {
        assert_eq!(admin.put(&ban, json!({"reason": "Spam"})).await["ban"]["reason"], "Spam");
    }
    // These hold by the time of the answer.
    for user in [&eve, &robot] {
        assert_eq!(user.told("GET", "/me", Value::Null).await, format!("401 {TOLD}"));
    }
    assert_eq!(User::answer(rest.request("GET", "/games")).await.0, 401);
    assert_eq!(
        node.visitor().told("POST", "/session", sign_in("Eve")).await,
        format!("403 {TOLD}")
    );
    let game = ann.get(&duel.game).await;
    assert_eq!(
        (&game["result"]["winner"], &game["forfeits"][0]["leaving"]),
        (&json!(0), &json!("expelled"))
    );
    assert_eq!(ann.get("/lobbies").await, json!([]));
    assert_eq!(ann.get(&hosted).await["finished"], true);
    assert_eq!(ann.get(&arena).await["players"], json!([]));
    assert_eq!(ann.refusal("POST", &format!("{hosted}/claim"), host_key).await, "403 forbidden");

    for socket in &mut sockets {
        let error = socket.hears(|message| message["type"] == "error").await;
        assert_eq!(
            (&error["error"]["message"], &error["error"]["site_ban"]),
            (&json!(TOLD), &json!(true))
        );
        while socket.next().await.is_some() {}
        assert!(socket.heard.iter().all(|message| message["type"] != "unseated"));
    }
    stream.text().await.expect("the stream ends before the client gives up");
    assert!(!connected.exit().await.success());
    assert!(connected.output().contains(TOLD), "{}", connected.output());

    assert_eq!(column(&admin.get("/admin/players?show=banned").await, "name"), ["Eve"]);
    assert_eq!(admin.get(&managed(&robot)).await["ban"]["through_owner"], true);
    assert_eq!(
        admin.refusal("DELETE", &format!("{}/ban", managed(&robot)), Value::Null).await,
        "409 conflict"
    );
    assert_eq!(admin.delete(&ban).await["ban"], Value::Null);
    for user in [&eve, &robot] {
        assert!(
            user.told("GET", "/me", Value::Null).await.starts_with("401 This token is unknown")
        );
    }
    let eve = node.visitor().becoming("/session", sign_in("Eve")).await;
    admin.delete(&ban).await;
    eve.post(&format!("/me/bots/{}/token", robot.id), json!({})).await;
    assert_eq!(log(&admin).await, ["Root: ban Eve (Spam)", "Root: pardon Eve ()"]);
}

#[tokio::test]
async fn a_ban_that_a_crash_cut_short_is_finished() {
    let database = Database::sqlite();
    let mut node = Node::start(&database).await;
    let duel = Duel::of_guests(&node, json!({"ruleset": "tictactoe"})).await;
    node.process.kill();
    database
        .execute(
            "UPDATE players SET banned_at = 1, ban_reason = '', expel_at = 1 WHERE name = 'Bob'",
        )
        .await;
    node.restart().await;
    assert_eq!(duel.players[0].result_of(&duel.game).await["winner"], 0);
}

#[tokio::test]
async fn a_banned_bot_gets_no_new_token_and_leaves_its_owner_alone() {
    let database = Database::sqlite();
    let (node, admin) = moderated(&database).await;
    let ann = node.account("Ann").await;
    let robot = ann.becoming("/me/bots", json!({"name": "Robot"})).await;
    admin.put(&format!("{}/ban", managed(&robot)), Value::Null).await;
    let own = &ann.get("/me/bots").await[0];
    assert_eq!((&own["banned"], &own["has_token"]), (&json!(true), &json!(false)));
    assert_eq!(
        ann.refusal("POST", &format!("/me/bots/{}/token", robot.id), json!({})).await,
        "403 banned"
    );
}

#[tokio::test]
async fn an_administrator_cannot_decide_their_own_rated_game() {
    let database = Database::sqlite();
    let (node, admin) = moderated(&database).await;
    let ann = node.account("Ann").await;
    let duel =
        Duel::between([ann.clone(), admin.clone()], json!({"ruleset": "uttt", "rated": true}))
            .await;
    let ban = format!("{}/ban", managed(&ann));
    for (method, path) in [("PUT", &ban), ("DELETE", &format!("/admin{}", duel.lobby))] {
        assert!(
            admin
                .told(method, path, Value::Null)
                .await
                .starts_with("409 This would decide rated games")
        );
    }
    assert_eq!(ann.get(&duel.game).await["result"], Value::Null);
    assert_eq!(log(&admin).await, [""; 0]);
    admin.post(&format!("{}/forfeit", duel.game), json!({"reason": "resign"})).await;
    admin.put(&ban, Value::Null).await;
}

#[tokio::test]
async fn two_administrators_cannot_depose_each_other_or_themselves() {
    let database = Database::postgres();
    let (node, root) = moderated(&database).await;
    let ada = node.account("Ada").await;
    let role = |user| format!("{}/role", managed(user));
    let (of_root, of_ada) = (role(&root), role(&ada));
    assert_eq!(root.refusal("PUT", &of_root, json!({"role": null})).await, "409 conflict");
    assert_eq!(root.refusal("PUT", &of_ada, json!({"role": "king"})).await, "422 invalid");
    assert_eq!(root.refusal("PUT", &of_ada, json!({})).await, "422 invalid");
    let guest = node.guest("Gus").await;
    assert_eq!(root.refusal("PUT", &role(&guest), json!({"role": "admin"})).await, "409 conflict");
    root.put(&of_ada, json!({"role": "admin"})).await;
    assert_eq!(
        root.refusal("PUT", &format!("{}/ban", managed(&ada)), json!({})).await,
        "409 conflict"
    );
    for _ in 0..10 {
        let none = || json!({"role": null});
        let (by_root, by_ada) =
            tokio::join!(root.call("PUT", &of_ada, none()), ada.call("PUT", &of_root, none()));
        let (winner, loser) = match (by_root.0, by_ada.0) {
            (200, 403) => (&root, &of_ada),
            (403, 200) => (&ada, &of_root),
            both => panic!("{both:?}"),
        };
        winner.put(loser, json!({"role": "admin"})).await;
    }
}
