//! Proxies, browsers and databases as they really are.

use crate::support::*;

#[tokio::test]
async fn a_client_is_known_through_a_range_of_proxies_that_add_ports() {
    let database = Database::sqlite();
    let node =
        Node::with_flags(&database, &["--trusted-proxy", "127.0.0.0/8,10.0.0.0/8,2001:db8:1::7"])
            .await;
    node.account("ann").await;
    let sign_in = async |forwarded: &str, password: &str| {
        let request =
            node.visitor().request("POST", "/api/v1/session").header("x-forwarded-for", forwarded);
        User::answer(request.json(&json!({"email": "ann@example.org", "password": password})))
            .await
            .0
    };
    for port in 0..8 {
        assert_eq!(sign_in(&format!("192.0.2.1:5000{port}, 10.1.2.3:443"), "guess").await, 401);
        assert_eq!(sign_in(&format!("[2001:db8:2::1]:5000{port}"), "guess").await, 401);
    }
    for (forwarded, status) in [
        ("192.0.2.1", 429),
        ("192.0.2.2, 192.0.2.1:1, [2001:db8:1::7]:443", 429),
        ("[2001:db8:2::ff]", 429),
        ("192.0.2.2:50000, 10.1.2.3:443", 201),
        // Only a trusted proxy is believed about who came before it.
        ("192.0.2.1, 11.1.2.3", 201),
    ] {
        assert_eq!(sign_in(forwarded, "long enough").await, status, "{forwarded}");
    }
    let refusal = parlor(&["serve", "--trusted-proxy", "10.0.0.0/33"]).output().unwrap();
    assert!(String::from_utf8(refusal.stderr).unwrap().contains("such as 10.0.0.0/8"));
}

#[tokio::test]
async fn a_page_comes_in_the_encoding_that_the_client_likes_best() {
    let database = Database::sqlite();
    let web = database.folder.path().join("web");
    std::fs::create_dir(&web).unwrap();
    for (name, contents) in
        [("index.html", "plain"), ("index.html.br", "br"), ("index.html.gz", "gzip")]
    {
        std::fs::write(web.join(name), contents).unwrap();
    }
    let node = Node::with_flags(&database, &["--web-dir", web.to_str().unwrap()]).await;
    for (accepted, expected) in [
        ("gzip, deflate, br", "br"),
        ("br;q=1.0, gzip;q=0.8, *;q=0.1", "br"),
        ("br;q=0.5, GZIP ; Q=0.9", "gzip"),
        ("br;q=0, gzip", "gzip"),
        ("br;q=0, *", "gzip"),
        ("gzip;q=0, br;q=0.000", "plain"),
        ("identity, gzip;q=0.5", "plain"),
        ("br;q=nonsense", "plain"),
        ("", "plain"),
    ] {
        let page = node
            .visitor()
            .request("GET", "/")
            .header("accept-encoding", accepted)
            .send()
            .await
            .unwrap();
        let encoding =
            page.headers().get("content-encoding").map_or("plain", |it| it.to_str().unwrap());
        assert_eq!(encoding, expected, "{accepted}");
        assert_eq!(page.text().await.unwrap(), expected, "{accepted}");
    }
}

#[tokio::test]
async fn a_database_that_is_not_utf_8_is_refused_at_the_start() {
    let database = Database::postgres();
    database.execute("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0").await;
    let location = format!("{}/latin", database.location.strip_suffix("/postgres").unwrap());
    let mut server =
        Process::start(&mut parlor(&["serve", "--listen", "127.0.0.1:0", "--db", &location]));
    assert_eq!(server.exit().await.code(), Some(1));
    assert!(server.output().contains("its encoding is LATIN1"));
}
