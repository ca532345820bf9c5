//! The tic-tac-toe REST API.

use crate::support::*;

async fn form(user: &User, method: &str, path: &str, body: &str) -> (u16, Value) {
    let body = body.replace('[', "%5B").replace(']', "%5D");
    User::answer(
        user.request(method, path)
            .header("content-type", "application/x-www-form-urlencoded")
            .body(body),
    )
    .await
}

async fn signed_in(node: &Node, email: &str) -> User {
    let (mut user, credentials) =
        (node.visitor(), format!("credentials[email]={email}&credentials[password]=p"));
    form(&user, "POST", "/sign-up/", &credentials).await;
    let (status, answer) = form(&user, "POST", "/sign-in", &credentials).await;
    assert_eq!(status, 201);
    (user.token, user.id) = (text(&answer["user"]["token"]), text(&answer["user"]["_id"]));
    user
}

async fn new_board(user: &User) -> String {
    format!("/games/{}", text(&form(user, "POST", "/games/", "{}").await.1["game"]["_id"]))
}

fn is_hex(value: &Value, digits: usize) -> bool {
    text(value).len() == digits && text(value).bytes().all(|byte| byte.is_ascii_hexdigit())
}

on_both_databases! {
    async fn accounts_answer_as_the_express_generation_does(database) {
        let node = Node::start(&database).await;
        let nobody = node.visitor();
        let json_post = async |path, body: Value| User::answer(nobody.request("POST", path).json(&body)).await;
        let credentials = |email, password, again| json!({"credentials": {"email": email, "password": password, "password_confirmation": again}});
        let (status, made) = json_post("/sign-up", credentials("ann", "p", "p")).await;
        assert!(status == 201 && is_hex(&made["user"]["_id"], 24) && made["user"]["token"].is_null() && made["user"]["__v"] == 0);
        assert!(made["user"]["email"] == "ann" && text(&made["user"]["createdAt"]).len() == "2020-01-01T00:00:00.000Z".len());
        for (path, body, status, name) in [
            ("/sign-up", json!({}), 422, json!("BadParamsError")),
            ("/sign-up", credentials("bob", "", ""), 422, json!("BadParamsError")),
            ("/sign-up", credentials("bob", "p", "q"), 422, json!("BadParamsError")),
            ("/sign-up", credentials("", "p", "p"), 422, Value::Null),
            ("/sign-up", credentials("ann", "p", "p"), 422, Value::Null),
            ("/sign-in", credentials("ann", "q", "stray"), 401, json!("BadCredentialsError")),
            ("/sign-in", credentials("bob", "p", ""), 401, json!("BadCredentialsError")),
            ("/sign-in", json!([]), 422, json!("BadParamsError")),
        ] {
            let (answered, error) = json_post(path, body).await;
            assert_eq!((answered, &error["status"], &error["name"]), (status, &json!(status), &name));
        }

        let (ann, other) = (signed_in(&node, "ann").await, signed_in(&node, "ann").await);
        assert!(is_hex(&json!(ann.token), 32));
        let status = async |header: String| User::answer(nobody.request("GET", "/games").header("authorization", header)).await.0;
        for (header, expected) in [("bearer ", 200), ("Token token=", 200), ("Bearer x", 401)] {
            assert_eq!(status(format!("{header}{}", ann.token)).await, expected);
        }
        assert_eq!((status("Bearer".into()).await, form(&nobody, "GET", &format!("/games?access_token={}", other.token), "").await.0), (400, 200));
        let refused = nobody.request("GET", "/games").send().await.unwrap();
        assert_eq!(refused.headers()["www-authenticate"], r#"Bearer realm="Users""#);
        assert_eq!(refused.text().await.unwrap(), "Unauthorized");
        // Each kind of token opens its own routes only, though the accounts are shared.
        assert_eq!(ann.refusal("GET", "/me", Value::Null).await, "401 unauthorized");
        let full = nobody.becoming("/session", json!({"email": "ann", "password": "p"})).await;
        assert_eq!(form(&full, "GET", "/games", "").await.0, 401);

        for (path, body, status) in [("", "old]=x&passwords[new]=q", 422), ("", "old]=p&passwords[new]=", 422), ("/7", "old]=p&passwords[new]=q", 204)] {
            assert_eq!(form(&ann, "PATCH", &format!("/change-password{path}"), &format!("passwords[{body}")).await.0, status);
        }
        assert_eq!((form(&ann, "DELETE", "/sign-out/7", "").await.0, form(&ann, "DELETE", "/sign-out", "").await.0), (204, 401));
        assert_eq!(json_post("/sign-in", credentials("ann", "q", "")).await.0, 201);
    }

    async fn boards_store_what_they_are_sent_and_belong_to_their_players(database) {
        let mut node = Node::start(&database).await;
        let (ann, eve) = (signed_in(&node, "ann").await, signed_in(&node, "eve").await);
        let (board, second) = (new_board(&ann).await, new_board(&ann).await);
        for (body, status, over) in [
            ("game[cell][index]=0&game[cell][value]=x&game[over]=", 200, false),
            ("game[cell][index]=0&game[cell][value]=y&game[over]=1", 200, true),
            ("game[cell][index]=8&game[cell][value]=%00é", 200, true),
            ("game[over]=false", 200, false),
            ("game[cell][index]=9&game[cell][value]=x", 400, false),
            ("game[cell][index]=-1&game[cell][value]=x", 400, false),
            ("game[cell][index]=a&game[cell][value]=x", 400, false),
            ("game[cell][index]=1&game[cell][value]=", 400, false),
            ("game[cell][index]=1&game[cell][value]=x&game[over]=maybe", 422, false),
            ("", 400, false),
            ("game[over]=true", 200, true),
        ] {
            assert_eq!((form(&ann, "PATCH", &board, body).await.0, form(&ann, "GET", &board, "").await.1["game"]["over"] == true), (status, over), "{body}");
        }
        let as_json = async |body: &str| User::answer(ann.request("PUT", &second).header("content-type", "application/json").body(body.to_owned())).await.0;
        assert_eq!(as_json(r#"{"game":{"cell":{"index":4,"value":"O"},"over":false}}"#).await, 200);
        assert_eq!((as_json(r#"{"game":{"over":null}}"#).await, as_json("{oops").await), (422, 400));
        node.restart().await;

        let game = form(&ann, "GET", &board, "").await.1["game"].clone();
        assert_eq!((&game["cells"], &game["__v"]), (&json!(["y", "", "", "", "", "", "", "", "\u{0}é"]), &json!(5)));
        assert!(game["id"] == game["_id"] && game["owner"] == ann.id && game["player_x"]["email"] == "ann" && game["player_o"].is_null());
        for (user, path, count) in [(&ann, "/games", 2), (&ann, "//games?over=true", 1), (&ann, "/games/?over=false", 1), (&eve, "/games", 0)] {
            assert_eq!(list(&form(user, "GET", path, "").await.1["games"]).len(), count, "{path}");
        }
        for (method, body) in [("GET", ""), ("PATCH", "game[over]=false"), ("DELETE", "")] {
            assert_eq!(form(&eve, method, &board, body).await.1["name"], "DocumentNotFoundError");
            assert_eq!(form(&ann, method, "/games/undefined", body).await.0, 422);
        }
        assert_eq!(form(&ann, "GET", &board, "").await.1["game"], game);
        assert_eq!((form(&ann, "DELETE", &board, "").await.0, form(&ann, "GET", &board, "").await.0), (204, 404));
    }

    async fn a_second_player_joins_and_the_first_watches(database) {
        let node = Node::start(&database).await;
        let (ann, bob, eve) = (signed_in(&node, "ann@example.org").await, signed_in(&node, "bob").await, signed_in(&node, "eve").await);
        let board = new_board(&ann).await;
        let watch = |user: &User| node.visitor().request("GET", &format!("{board}/watch?token={}&timeout=3", user.token));
        assert_eq!(User::answer(watch(&eve)).await.0, 404);
        let stream = watch(&ann).send().await.unwrap();
        assert_eq!(stream.headers()["content-type"], "text/event-stream");
        let (status, joined) = form(&bob, "PATCH", &board, "").await;
        assert!(status == 200 && joined["game"]["player_o"]["id"] == bob.id && !joined.to_string().contains("example.org"));
        assert_eq!((form(&eve, "PATCH", &board, "").await.0, form(&bob, "PATCH", &board, "game[cell][index]=4&game[cell][value]=o").await.0), (400, 200));
        let events = stream.text().await.unwrap();
        let events: Vec<Value> = events.lines().filter_map(|line| serde_json::from_str(line.strip_prefix("data: ")?).ok()).collect();
        assert_eq!((&events[0], events.last().unwrap()), (&json!({"heartbeat": 1}), &json!({"timeout": "watch timed out"})));
        assert_eq!(events[1]["game"]["player_o_id"], json!([null, bob.id]));
        assert!(events.iter().any(|event| event["game"]["cells"][0][4] == "" && event["game"]["cells"][1][4] == "o"));
    }
}

#[tokio::test]
async fn a_page_from_any_origin_may_call_with_any_header() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    for path in ["/games/", "/sign-up", "/api/game/roll", "/api/v1/guests"] {
        let request =
            |method| node.visitor().request(method, path).header("origin", "http://localhost:7165");
        let preflight = request("OPTIONS")
            .header("access-control-request-method", "PATCH")
            .header("access-control-request-headers", "authorization,contenttype");
        let preflight = preflight.send().await.unwrap();
        assert_eq!(
            (
                preflight.status().as_u16(),
                preflight.headers()["access-control-allow-headers"].as_bytes()
            ),
            (204, &b"authorization,contenttype"[..])
        );
        assert_eq!(
            preflight.headers()["access-control-allow-methods"],
            "GET,HEAD,PUT,PATCH,POST,DELETE"
        );
        assert_eq!(
            request("POST").send().await.unwrap().headers()["access-control-allow-origin"],
            "*"
        );
    }
}
