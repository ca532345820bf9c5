use futures_util::future::join_all;

use crate::support::*;

/// Repeats a request until it is refused with 429 and a time to wait, and returns how many passed.
async fn passes(request: impl Fn() -> reqwest::RequestBuilder) -> usize {
    for count in 0..3000 {
        let response = request().send().await.unwrap();
        if response.status() == 429 {
            assert!((1..=60).contains(
                &response.headers()["retry-after"].to_str().unwrap().parse::<u32>().unwrap()
            ));
            assert_eq!(response.json::<Value>().await.unwrap()["error"]["code"], "rate_limited");
            return count;
        }
    }
    panic!("never refused");
}

on_both_databases! {
    async fn guessing_is_slowed_for_the_guessers_address_alone(database) {
        let node = Node::with_flags(&database, &["--trusted-proxy", "127.0.0.1"]).await;
        let lobby = format!("/api/v1{}", node.account("ann").await.host(json!({"ruleset": "uttt"})).await);
        let from = |address: &str, method, path: &str| node.visitor().request(method, path).header("x-forwarded-for", format!("192.0.2.99, {address}"));
        let sign_in = |address, password| from(address, "POST", "/api/v1/session").json(&json!({"email": "ann@example.org", "password": password}));
        assert_eq!(passes(|| sign_in("192.0.2.1", "guess")).await, 8);
        assert_eq!(passes(|| from("192.0.2.1", "GET", "/api/v1/lobbies/not-this-one")).await, 120);
        for (address, statuses) in [("192.0.2.1", (429, 429)), ("192.0.2.2", (201, 200))] {
            assert_eq!((User::answer(sign_in(address, "long enough")).await.0, User::answer(from(address, "GET", &lobby)).await.0), statuses);
        }
    }
}

#[tokio::test]
async fn a_school_gets_in_but_a_flood_does_not_whatever_address_it_claims() {
    let database = Database::sqlite();
    let node = Node::with_flags(&database, &[]).await;
    let host = node.guest("Teacher").await;
    let lobby = host.host(json!({"ruleset": "uttt"})).await;
    let pupil = async |number| {
        let pupil = node.guest(&format!("Pupil {number}")).await;
        pupil.join(&lobby).await;
        Socket::playing(&pupil, &lobby[9..]).await
    };
    for wave in 0..5 {
        join_all((20 * wave..20 * wave + 20).map(pupil)).await;
    }
    let spoofed = || format!("192.0.2.{}", rand::random::<u8>());
    assert!(
        passes(|| host
            .request("POST", "/api/v1/guests")
            .header("x-forwarded-for", spoofed())
            .json(&json!({"name": "x"})))
        .await
            >= 299
    );
    assert!(
        passes(|| host.request("POST", "/api/v1/lobbies").json(&json!({"ruleset": "uttt"}))).await
            >= 119
    );
}

#[tokio::test]
async fn a_host_may_keep_only_a_few_house_contests_going() {
    let database = Database::sqlite();
    let node = Node::with_flags(&database, &[]).await;
    let (host, mut statuses) = (node.guest("Host").await, Vec::new());
    for _ in 0..5 {
        let lobby = host.host(json!({"ruleset": "tictactoe", "paced": true})).await;
        for _ in 0..3 {
            host.post(&format!("{lobby}/house"), json!({"level": "random"})).await;
        }
        statuses.push(host.call("POST", &format!("{lobby}/start"), json!({})).await.0);
    }
    assert_eq!(statuses, [200, 200, 200, 200, 429]);
}

#[tokio::test]
async fn pages_are_guarded_compressed_and_cached_and_the_log_holds_no_secret() {
    let database = Database::sqlite();
    let web = database.folder.path().join("web");
    std::fs::create_dir_all(web.join("assets")).unwrap();
    for name in ["index.html", "assets/app-1.js", "assets/app-1.js.br"] {
        std::fs::write(web.join(name), name).unwrap();
    }
    let node = Node::with_flags(
        &database,
        &["--web-dir", web.to_str().unwrap(), "--log", "trace", "--log-json"],
    )
    .await;
    let duel = Duel::of_guests(&node, json!({"ruleset": "uttt"})).await;
    let ann = &duel.players[0];
    Socket::playing(ann, duel.code()).await;
    let page = ann
        .request("GET", &format!("/join/{}?token={}", duel.code(), ann.token))
        .send()
        .await
        .unwrap();
    assert!(
        page.headers()["content-security-policy"]
            .to_str()
            .unwrap()
            .starts_with("default-src 'self'")
    );
    assert_eq!(
        (
            page.headers()["x-content-type-options"].as_bytes(),
            page.headers()["cache-control"].as_bytes()
        ),
        (&b"nosniff"[..], &b"no-cache"[..])
    );
    assert_eq!(page.text().await.unwrap(), "index.html");
    let script = ann
        .request("GET", "/assets/app-1.js")
        .header("accept-encoding", "gzip, br")
        .send()
        .await
        .unwrap();
    assert!(
        script.headers()["content-encoding"] == "br"
            && script.headers()["cache-control"].to_str().unwrap().contains("immutable")
    );
    for missing in ["/assets/app-2.js", "/api/v1/nothing", "/api/v2/lobbies"] {
        assert_eq!(User::answer(ann.request("GET", missing)).await.1["error"]["code"], "not_found");
    }
    let log = node.process.output();
    assert!(
        log.contains(r#""route":"/api/v1/lobbies/{code}/join""#)
            && !log.contains(&ann.token)
            && !log.contains(duel.code()),
        "{log}"
    );
}

#[tokio::test]
async fn the_limits_that_the_openapi_document_states_are_the_ones_that_hold() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let schemas = node.visitor().get("/openapi.json").await["components"]["schemas"].clone();
    let sign_up = json!({"name": "Ann", "password": "long enough"});
    let requests = [
        ("NewGuest", "POST", "/guests", json!({})),
        ("SignUp", "POST", "/accounts", sign_up),
        ("PlayerChange", "PATCH", "/me", json!({})),
        ("NewBot", "POST", "/me/bots", json!({})),
        ("PasswordChange", "PUT", "/me/password", json!({"old": "long enough"})),
        ("SettingsChange", "POST", "/lobbies", json!({"ruleset": "uttt"})),
        ("FramesWanted", "POST", "/positions", json!({"ruleset": "yahtzee", "moves": []})),
    ];
    let mut tries = 0;
    for (schema, method, path, body) in requests {
        for (field, rules) in schemas[schema]["properties"].as_object().unwrap() {
            for (rule, outwards) in
                [("minimum", -1), ("maximum", 1), ("minLength", -1), ("maxLength", 1)]
            {
                let Some(limit) = rules[rule].as_f64() else { continue };
                for (size, is_allowed) in [(limit as i64, true), (limit as i64 + outwards, false)] {
                    tries += 1;
                    let (mut body, is_text) = (body.clone(), rule.ends_with("Length"));
                    body["email"] = format!("{tries}@example.org").into();
                    body[field] = if is_text {
                        format!("{:a>1$.1$}", "@a.org", size as usize).into()
                    } else {
                        size.into()
                    };
                    let user = match path {
                        "/accounts" => node.visitor(),
                        _ => node.account(&format!("p{tries}")).await,
                    };
                    let (status, answer) = user.call(method, path, body).await;
                    assert!(
                        if is_allowed { status < 300 } else { status == 422 },
                        "{schema}.{field} of {size}: {answer}"
                    );
                }
            }
        }
    }
    assert_eq!(tries, 66);
}
