use futures_util::future::join_all;

use super::{PASSWORD, column, log, managed, moderated, sign_in};
use crate::support::{Database, Duel, Node, Socket, User, Value, bot, json, parlor, text};

run_on_both_databases!(an_invitation_makes_no_more_accounts_than_it_may, a_reset_link_works_once);

fn form(name: &str, invite: &str) -> Value {
    json!({"name": name, "email": format!("{name}@example.org"), "password": PASSWORD, "invite": invite})
}

fn key_of(link: &str) -> &str {
    link.trim().rsplit(['/', '#']).next().unwrap()
}

async fn rest_sign_up(node: &Node, form: Value) -> u16 {
    User::answer(node.visitor().request("POST", "/sign-up").json(&json!({"credentials": form})))
        .await
        .0
}

async fn an_invitation_makes_no_more_accounts_than_it_may(database: Database) {
    let node = Node::with_flags(&database, &["--sign-up", "invited"]).await;
    let visitor = node.visitor();
    let refusal =
        async |name: &str, key: &str| visitor.told("POST", "/accounts", form(name, key)).await;
    assert!(refusal("Eve", "guess").await.starts_with("403 This invitation is wrong"));
    let bare = json!({"name": "Eve", "email": "eve@example.org", "password": PASSWORD});
    assert!(visitor.told("POST", "/accounts", bare.clone()).await.contains("needs an invitation"));
    assert_eq!(rest_sign_up(&node, bare).await, 403);

    let link = database.operate(&["invite", "--public-url", &node.url]).unwrap();
    assert!(link.starts_with(&format!("{}/invite/", node.url)));
    let admin = visitor.becoming("/accounts", form("Root", key_of(&link))).await;
    assert!(refusal("Root", key_of(&link)).await.starts_with("409 An account already has"));
    assert!(refusal("Eve", key_of(&link)).await.starts_with("403 This invitation is used up"));
    database.operate(&["grant", "root@example.org"]).unwrap();

    let invite = async |wish: Value| text(&admin.post("/admin/invites", wish).await["url"]);
    let link = invite(json!({"most_uses": 4, "note": "Class"})).await;
    let key = key_of(&link);
    assert!(refusal("admin", key).await.starts_with("422"));
    assert_eq!(rest_sign_up(&node, form("Rest", &format!("{key})."))).await, 201);
    let rush = (0..8)
        .map(|number| visitor.call("POST", "/accounts", form(&format!("Pupil{number}"), key)));
    let mut statuses: Vec<u16> =
        join_all(rush).await.into_iter().map(|(status, _)| status).collect();
    statuses.sort();
    assert_eq!(statuses, [201, 201, 201, 403, 403, 403, 403, 403]);
    assert_eq!(column(&admin.get("/admin/players").await, "id").len(), 5);
    assert!(visitor.told("GET", &format!("/invites/{key}"), Value::Null).await.contains("used up"));

    let brief = invite(json!({"life_ms": 1})).await;
    let unwanted = invite(json!({})).await;
    let invites = admin.get("/admin/invites").await;
    assert!(!invites.to_string().contains(key_of(&unwanted)));
    admin.delete(&format!("/admin/invites/{}", text(&invites[0]["id"]))).await;
    assert!(refusal("Eve", key_of(&unwanted)).await.contains("cancelled"));
    assert!(refusal("Eve", key_of(&brief)).await.contains("expired"));
    for wish in
        [json!({"most_uses": 0}), json!({"most_uses": 10_001}), json!({"life_ms": u64::MAX})]
    {
        assert_eq!(admin.refusal("POST", "/admin/invites", wish).await, "422 invalid");
    }
}

#[tokio::test]
async fn a_closed_site_with_no_guests_is_shut_on_every_way_in() {
    let database = Database::sqlite();
    let open = Node::start(&database).await;
    let ann = open.account("Ann").await;
    let guest = open.guest("Gus").await;
    let duel =
        Duel::between([guest.clone(), open.account("Bob").await], json!({"ruleset": "tictactoe"}))
            .await;
    let invite = database.operate(&["invite"]).unwrap();
    drop(open);

    let node = Node::with_flags(&database, &["--sign-up", "closed", "--no-guests"]).await;
    let (ann, guest, visitor) = (ann.at(&node), guest.at(&node), node.visitor());
    let site = &visitor.get("/server").await["site"];
    assert_eq!(
        (&site["sign_up"], &site["no_guests"], &site["moderated"]),
        (&json!("closed"), &json!(true), &json!(false))
    );
    for user in [&visitor, &guest] {
        assert_eq!(
            user.told("POST", "/accounts", form("Eve", key_of(&invite))).await,
            "403 This site makes no new accounts."
        );
    }
    assert_eq!(rest_sign_up(&node, form("Eve", key_of(&invite))).await, 403);
    assert_eq!(
        visitor.refusal("POST", "/guests", json!({"name": "Eve", "kind": "bot"})).await,
        "403 forbidden"
    );
    assert_eq!(guest.refusal("GET", "/me", Value::Null).await, "401 unauthorized");
    let hello = json!({"type": "hello", "token": guest.token}).to_string();
    assert_eq!(Socket::of(&visitor).await.ask(&hello).await, "unauthorized");

    let lobby = ann.host(json!({"ruleset": "tictactoe"})).await;
    let code = lobby.trim_start_matches("/lobbies/");
    for arguments in [&["connect", code, &bot("first.py")][..], &["play", code]] {
        let mut refused = node.client(arguments);
        assert!(!refused.exit().await.success());
        assert!(refused.output().contains("This site takes no guests"), "{}", refused.output());
    }
    let robot = ann.becoming("/me/bots", json!({"name": "Robot"})).await;
    let _connected = node.client(&["connect", code, &bot("first.py"), "--token", &robot.token]);
    visitor.until(&lobby, |lobby| lobby["players"][0]["name"] == "Robot").await;

    // The guest's game is not lost.
    guest.becoming("/session", sign_in("Ann")).await.play(&duel.game, 0, "0,0").await;
}

async fn a_reset_link_works_once(database: Database) {
    let (node, admin) = moderated(&database).await;
    let ann = node.account("Ann").await;
    let visitor = node.visitor();
    let issue = async || {
        text(&admin.post(&format!("{}/password-reset", managed(&ann)), json!({})).await["url"])
    };
    let reset = |link: &str| json!({"key": key_of(link), "password": "a new password"});
    let replaced = issue().await;
    let link = issue().await;
    assert!(link.starts_with(&format!("{}/reset#", node.url)));
    assert_eq!(visitor.refusal("POST", "/password-reset", reset(&replaced)).await, "404 not_found");
    assert_eq!(
        visitor.post("/password-reset/check", reset(&link)).await["email"],
        "Ann@example.org"
    );
    let short = json!({"key": key_of(&link), "password": "short"});
    assert_eq!(visitor.refusal("POST", "/password-reset", short).await, "422 invalid");
    ann.get("/me").await;

    let both =
        join_all([0, 1].map(|_| visitor.call("POST", "/password-reset", reset(&link)))).await;
    assert_eq!(both.iter().map(|(status, _)| status).sum::<u16>(), 201 + 404);
    assert_eq!(ann.refusal("GET", "/me", Value::Null).await, "401 unauthorized");
    assert_eq!(visitor.refusal("POST", "/session", sign_in("Ann")).await, "401 wrong_password");
    let ann = visitor
        .becoming("/session", json!({"email": "ann@example.org", "password": "a new password"}))
        .await;

    let remembered_after_all = issue().await;
    ann.put("/me/password", json!({"old": "a new password", "new": PASSWORD})).await;
    assert_eq!(
        visitor.refusal("POST", "/password-reset", reset(&remembered_after_all)).await,
        "404 not_found"
    );
    let old = issue().await;
    database.execute("UPDATE password_resets SET expires_at = expires_at - 86400000").await;
    assert_eq!(visitor.refusal("POST", "/password-reset", reset(&old)).await, "404 not_found");
    assert_eq!(log(&admin).await, ["Root: reset_link Ann ()"; 4]);
}

#[tokio::test]
async fn a_provider_that_is_down_does_not_keep_the_server_from_starting() {
    let database = Database::sqlite();
    let secret = database.folder.path().join("secret");
    std::fs::write(&secret, "\u{feff}hush\r\n").unwrap();
    // It takes connections, and closes them unanswered.
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let issuer = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async move { while listener.accept().await.is_ok() {} });
    let flags = [
        "--oidc-client-id",
        "parlor",
        "--oidc-secret-file",
        secret.to_str().unwrap(),
        "--oidc-name",
        "School ID",
    ];
    let node =
        Node::with_flags(&database, &[&flags[..], &["--oidc-issuer", &issuer]].concat()).await;
    let down = "School ID cannot be reached. Try again in a few minutes.";
    assert_eq!(node.visitor().told("POST", "/sign-on", json!({})).await, format!("503 {down}"));
    let admin = node.staff(&database, "Root", "admin").await;
    assert_eq!(admin.get("/admin/health").await["problems"], json!([down]));
    assert!(!node.process.output().contains("hush"));
    drop(node);

    let refusal = |issuer: &str| {
        let mut command = parlor(&["serve", "--listen", "127.0.0.1:0", "--db", &database.location]);
        String::from_utf8(
            command.args(flags).args(["--oidc-issuer", issuer]).output().unwrap().stderr,
        )
        .unwrap()
    };
    assert!(refusal("http://id.invalid").contains("must begin with https://"));
    std::fs::write(&secret, "id: parlor\nsecret: hush\n").unwrap();
    assert!(refusal(&issuer).contains("must hold the secret alone"));
}
