use super::{PASSWORD, column, managed, moderated, rest_user, sign_in};
use crate::support::{Database, Duel, Node, Socket, User, Value, bot, json, list, text};

run_on_both_databases!(a_download_holds_all_of_ones_own_data_and_no_secret);

async fn a_download_holds_all_of_ones_own_data_and_no_secret(database: Database) {
    let (node, admin) = moderated(&database).await;
    let ann = node.account("Ann").await;
    let bob = node.account("Bob").await;
    let robot = ann.becoming("/me/bots", json!({"name": "Robot"})).await;
    User::answer(rest_user(&node, "Ann").await.request("POST", "/games")).await;
    ann.post("/reports", json!({"player": bob.id, "reason": "Mine"})).await;
    bob.post("/reports", json!({"player": ann.id, "reason": "Not for Ann"})).await;
    admin.post(&format!("{}/password-reset", managed(&ann)), json!({})).await;
    let won = Duel::between(
        [ann.clone(), bob.clone()],
        json!({"ruleset": "tictactoe", "title": "First"}),
    )
    .await;
    won.win().await;
    let hidden = Duel::between([bob.clone(), ann.clone()], json!({"ruleset": "liars-dice"})).await;
    // More than one part's worth.
    let long =
        bob.host(json!({"ruleset": "tictactoe", "games": 260, "bot_move_time_ms": 60_000})).await;
    let _connected = node.client(&[
        "connect",
        long.trim_start_matches("/lobbies/"),
        &bot("first.py"),
        "--token",
        &robot.token,
    ]);
    bob.until(&long, |lobby| lobby["players"][0]["away"] == false).await;
    bob.post(&format!("{long}/house"), json!({"level": "easy"})).await;
    bob.start(&long, json!({})).await;
    bob.final_stats(&long).await;

    let data = ann.get("/me/export").await;
    assert_eq!(data["account"], ann.get("/me").await);
    assert_eq!((list(&data["devices"]).len(), list(&data["boards"]).len()), (2, 1));
    assert_eq!(column(&data["reports_made"], "reason"), ["Mine"]);
    let [own, of_bot] = list(&data["players"]) else { panic!("{}", data["players"]) };
    assert_eq!(column(&own["lobbies_hosted"], "title"), ["First"]);
    assert_eq!(column(&own["acts_of_administrators"], "act"), ["reset_link"]);
    assert_eq!(column(&own["games"], "id"), [won.game_id(), hidden.game_id()]);
    assert_eq!(own["games"][0]["record"]["moves"], json!(["0,0", "1,0", "0,1", "1,1", "0,2"]));
    let seen = ann.get(&hidden.game).await["moves"].clone();
    assert_ne!(seen, bob.get(&hidden.game).await["moves"]);
    assert_eq!(own["games"][1]["record"]["moves"], seen);
    assert_eq!(json!(column(&of_bot["games"], "id")), bob.get(&long).await["games"]);
    let whole = data.to_string();
    for secret in ["argon2", PASSWORD, &ann.token, &robot.token, "Bob@example.org", "Not for Ann"] {
        assert!(!whole.contains(secret), "{secret}");
    }
    assert_eq!(node.guest("Gus").await.get("/me/export").await["players"][0]["games"], json!([]));
}

#[tokio::test]
async fn an_ended_device_loses_its_token_and_its_view_of_a_hidden_game() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let ann = node.account("Ann").await;
    let bob = node.account("Bob").await;
    let request =
        node.visitor().request("POST", "/api/v1/session").header("user-agent", "Library/1.0");
    let mut library = node.visitor();
    library.token = text(&User::answer(request.json(&sign_in("Ann"))).await.1["token"]);
    let rest = rest_user(&node, "Ann").await;
    let duel = Duel::between([bob.clone(), ann.clone()], json!({"ruleset": "liars-dice"})).await;
    let mut socket = Socket::of(&library).await;
    socket.ok(json!({"type": "watch_game", "game": duel.game_id()})).await;

    let devices = ann.get("/me/devices").await;
    assert_eq!((list(&devices).len(), &devices[0]["current"]), (3, &json!(true)));
    let device = list(&devices).iter().find(|it| it["user_agent"] == "Library/1.0").unwrap();
    let path = format!("/me/devices/{}", text(&device["id"]));
    bob.delete(&path).await;
    library.get("/me").await;
    ann.delete(&path).await;
    assert_eq!(library.refusal("GET", "/me", Value::Null).await, "401 unauthorized");
    socket.hears(|message| message["error"]["code"] == "unauthorized").await;
    let game = bob.get(&duel.game).await;
    let played = bob.play(&duel.game, list(&game["moves"]).len(), &text(&game["legal"][0])).await;
    let view = socket.hears(|message| message["game"]["version"] == played["version"]).await;
    assert_eq!(view["game"]["state"], node.visitor().get(&duel.game).await["state"]);
    assert_ne!(view["game"]["state"], ann.get(&duel.game).await["state"]);

    ann.delete("/me/devices").await;
    assert_eq!(User::answer(rest.request("GET", "/games")).await.0, 401);
    assert_eq!(list(&ann.get("/me/devices").await).len(), 1);
}
