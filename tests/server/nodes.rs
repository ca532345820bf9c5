//! Several real processes on one PostgreSQL database.

use futures_util::future::join_all;

use crate::support::*;

/// They start at the same moment, so they also migrate at once.
async fn two_nodes(database: &Database) -> (Node, Node) {
    tokio::join!(Node::start(database), Node::start(database))
}

#[tokio::test]
async fn a_race_for_one_name_one_start_and_one_ply_has_one_winner_each() {
    let database = Database::postgres();
    let (a, b) = two_nodes(&database).await;
    let (nodes, host) = ([&a, &b], a.guest("Host").await);
    let lobby = host.host(json!({"ruleset": "uttt"})).await;
    let winners = |answers: Vec<(u16, Value)>| {
        assert!(answers.iter().all(|(status, _)| [200, 409].contains(status)), "{answers:?}");
        answers
            .into_iter()
            .filter(|(status, _)| *status == 200)
            .map(|(_, answer)| answer)
            .collect::<Vec<_>>()
    };
    host.join(&lobby).await;
    let rivals = join_all((0..10).map(|index| nodes[index % 2].guest("Rival"))).await;
    let (join, start) = (format!("{lobby}/join"), format!("{lobby}/start"));
    assert_eq!(
        winners(join_all(rivals.iter().map(|rival| rival.call("POST", &join, json!({})))).await)
            .len(),
        1
    );
    let hosts: Vec<User> = (0..20).map(|index| host.at(nodes[index % 2])).collect();
    let started =
        winners(join_all(hosts.iter().map(|host| host.call("POST", &start, json!({})))).await);
    assert_eq!(started.len(), 1);

    let game = format!("/games/{}", text(&started[0]["games"][0]));
    let (legal, moves) = (hosts[1].get(&game).await["legal"].clone(), format!("{game}/moves"));
    let racing = hosts
        .iter()
        .zip(list(&legal))
        .map(|(host, text)| host.call("POST", &moves, json!({"ply": 0, "move": text})));
    let played = winners(join_all(racing).await);
    assert_eq!(played.len(), 1);
    assert_eq!((&hosts[0].get(&game).await, &hosts[1].get(&game).await), (&played[0], &played[0]));
}

#[tokio::test]
async fn players_on_different_nodes_hear_each_other_even_if_every_notification_is_lost() {
    for is_lossy in [false, true] {
        let mut database = Database::postgres();
        if is_lossy {
            database
                .execute(
                    "CREATE FUNCTION public.pg_notify(text, text) RETURNS void AS '' LANGUAGE sql",
                )
                .await;
            database.location += "?options=-csearch_path%3Dpublic,pg_catalog";
        }
        let mut listener = sqlx::postgres::PgListener::connect(&database.location).await.unwrap();
        listener.listen("parlor").await.unwrap();
        let (a, b) = two_nodes(&database).await;
        let duel = Duel::between(
            [a.guest("Ann").await, b.guest("Bob").await],
            json!({"ruleset": "tictactoe", "games": 2}),
        )
        .await;
        let (mut bob, mut watcher) =
            (Socket::playing(&duel.players[1], duel.code()).await, Socket::of(&b.visitor()).await);
        watcher.ok(json!({"type": "watch_game", "game": duel.game_id()})).await;
        watcher.ok(json!({"type": "watch_lobby", "lobby": duel.code()})).await;
        duel.play(&["0,0"]).await;
        bob.hears(|it| it["game"]["moves"] == json!(["0,0"])).await;
        duel.win().await;
        for socket in [&mut bob, &mut watcher] {
            socket.hears(|it| it["game"]["result"]["winner"] == 0).await;
        }
        bob.hears(|it| it["game"]["match"]["number"] == 2).await;
        watcher.hears(|it| it["lobby"]["contest"]["matches"][0]["wins"] == json!([1, 0])).await;
        duel.players[0].post(&format!("{}/finish", duel.lobby), json!({})).await;
        bob.hears(|it| it["type"] == "unseated").await;
        assert_eq!(
            tokio::time::timeout(std::time::Duration::from_secs(1), listener.recv()).await.is_err(),
            is_lossy
        );
    }
}

#[tokio::test]
async fn the_survivor_takes_over_a_dead_nodes_tournament_house_players_and_clients() {
    let database = Database::postgres();
    let (mut a, b) = two_nodes(&database).await;
    let host = a.guest("Host").await;
    let lobby =
        host.host(json!({"ruleset": "tictactoe", "games": 6, "bot_move_time_ms": 2000})).await;
    for _ in 0..3 {
        host.post(&format!("{lobby}/house"), json!({"level": "hard"})).await;
    }
    // A load balancer in its simplest form: each connection goes to the first node that takes it.
    let (balancer, nodes) = (
        tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap(),
        [&a, &b].map(|node| node.url.replace("http://", "")),
    );
    let front = format!("http://{}", balancer.local_addr().unwrap());
    tokio::spawn(async move {
        while let Ok((mut client, _)) = balancer.accept().await {
            let addresses = nodes.clone().map(|node| node.parse::<std::net::SocketAddr>().unwrap());
            let mut node = tokio::net::TcpStream::connect(&addresses[..]).await.unwrap();
            tokio::spawn(
                async move { tokio::io::copy_bidirectional(&mut client, &mut node).await },
            );
        }
    });
    let runner = Process::start(
        parlor(&["connect", &lobby[9..], &bot("first.py slow"), "--server", &front])
            .env("PARLOR_STATE_DIR", a.state()),
    );
    runner.says("Joined").await;
    host.start(&lobby, json!({})).await;
    runner.says("Game 3 of 6").await;
    a.process.kill();

    let host = host.at(&b);
    assert_eq!(list(&host.final_stats(&lobby).await["matches"]).len(), 6);
    let records =
        parlor_rules::read_games(text(&host.get(&format!("{lobby}/records")).await).as_bytes())
            .records;
    assert_eq!(
        records
            .iter()
            .filter(|record| record.result.as_ref().unwrap().reason == parlor_rules::Reason::Rules)
            .count(),
        36
    );
    assert!(runner.output().contains("Connected again"));
}

#[tokio::test]
async fn while_the_database_is_away_requests_get_503_and_clocks_wait() {
    let database = Database::postgres();
    let (a, b) = two_nodes(&database).await;
    let duel = Duel::between(
        [a.guest("Ann").await, b.guest("Bob").await],
        json!({"ruleset": "tictactoe", "move_time_ms": 3000}),
    )
    .await;
    let ([ann, bob], moves) = (&duel.players, format!("{}/moves", duel.game));
    let mut socket = Socket::playing(bob, duel.code()).await;
    duel.play(&["0,0", "1,1"]).await;
    database.crash();
    let (refusal, health) = tokio::join!(
        ann.refusal("POST", &moves, json!({"ply": 2, "move": "0,1"})),
        User::answer(bob.request("GET", "/healthz"))
    );
    assert_eq!((refusal.as_str(), health.0), ("503 unavailable", 503));
    pause(3500).await;
    database.start();
    let answer = eventually("recovery", async || {
        Some(ann.call("POST", &moves, json!({"ply": 2, "move": "0,1"})).await)
            .filter(|it| it.0 != 503)
    })
    .await;
    assert_eq!((answer.0, &answer.1["result"]), (200, &Value::Null));
    socket.hears(|it| it["game"]["moves"] == json!(["0,0", "1,1", "0,1"])).await;
}

#[tokio::test]
async fn tls_to_the_database_is_verified() {
    let database = Database::postgres();
    let folder = database.folder.path();
    let script = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=db -keyout data/server.key -out data/server.crt \
        -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE && chmod 600 data/server.key \
        && echo 'ssl = on' >> data/postgresql.conf && echo 'hostssl all all 127.0.0.1/32 trust' > data/pg_hba.conf";
    assert!(
        std::process::Command::new("sh")
            .args(["-c", script])
            .current_dir(folder)
            .output()
            .unwrap()
            .status
            .success()
    );
    database.hand_over("data/server.key");
    database.crash();
    database.start();
    let strict =
        format!("{}?sslmode=verify-full", database.location.replace("parlor@", "parlor:s3cret@"));
    let mut distrustful =
        Process::start(&mut parlor(&["serve", "--listen", "127.0.0.1:0", "--db", &strict]));
    assert_eq!(distrustful.exit().await.code(), Some(1));
    assert!(
        distrustful.output().contains("certificate") && !distrustful.output().contains("s3cret")
    );
    let node = Node::by(
        parlor(&[]),
        &format!("{strict}&sslrootcert={}/data/server.crt", folder.display()),
        &[],
    )
    .await;
    assert_eq!(
        Duel::of_guests(&node, json!({"ruleset": "tictactoe"})).await.win().await["result"]["winner"],
        0
    );
}
