mod https;
mod proxy;

use crate::support::*;

async fn lobby_of(node: &Node, settings: Value) -> (User, String, String) {
    let host = node.guest("Host").await;
    let lobby = host.host(settings).await;
    (host, lobby[9..].to_owned(), lobby)
}

#[tokio::test]
async fn bots_wait_for_the_server_play_by_either_protocol_and_leave_with_the_lobby() {
    let database = Database::sqlite();
    let mut node = Node::start(&database).await;
    let (host, code, lobby) =
        lobby_of(&node, json!({"ruleset": "tictactoe", "games": 4, "bot_move_time_ms": 20_000}))
            .await;
    node.process.kill();
    let mut bots = [bot("first.py"), format!("socialgorithm:{}", bot("own_board.py"))]
        .map(|player| node.client(&["connect", &code.replace('-', " "), &player]));
    bots[0].says("Waiting for the server").await;
    node.restart().await;
    host.until(&lobby, |it| list(&it["players"]).len() == 2).await;
    host.start(&lobby, json!({})).await;
    let stats = host.final_stats(&lobby).await;
    assert!(
        list(&stats["matches"][0]["games"]).iter().all(|game| list(&game["moves"]).len() == 7),
        "{stats}"
    );
    host.post(&format!("{lobby}/finish"), json!({})).await;
    for bot in &mut bots {
        assert!(bot.exit().await.success());
        assert!(bot.output().contains("Game 4 of 4") && bot.output().contains("The match is over"));
    }
}

#[tokio::test]
async fn a_faulty_bot_loses_with_its_line_shown_and_comes_back_mended_in_its_seat() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let (host, code, lobby) =
        lobby_of(&node, json!({"ruleset": "uttt", "bot_move_time_ms": 20_000})).await;
    host.post(&format!("{lobby}/house"), json!({"level": "random"})).await;
    for (mode, reason, detail) in
        [("illegal", "illegal", "<b>nonsense</b>"), ("crash", "crash", "3"), ("", "rules", "")]
    {
        let mut runner =
            node.client(&["connect", &code, &bot(&format!("first.py {mode}")), "--name", "Rooks"]);
        runner.says("Joined").await;
        let mut twin = node.client(&["connect", &code, "house:easy", "--name", "rooks"]);
        assert_eq!(
            (twin.exit().await.code(), twin.output().contains("already playing")),
            (Some(1), true)
        );
        let game = host.start(&lobby, json!({})).await;
        assert_eq!(host.result_of(&game).await["reason"], reason);
        assert!(host.get(&game).await["forfeits"].to_string().contains(detail));
        assert_eq!(list(&host.get(&lobby).await["players"]).len(), 2);

        runner.says("pid ").await;
        runner.signal("TERM");
        runner.exit().await;
        for pid in runner.output().split("pid ").skip(1).filter_map(|rest| rest.split('.').next()) {
            let is_alive = || {
                std::fs::read_to_string(format!("/proc/{pid}/stat"))
                    .is_ok_and(|stat| !stat.contains(") Z "))
            };
            eventually("the bot to end", async || (!is_alive()).then_some(())).await;
        }
    }
}

#[tokio::test]
async fn an_accounts_bot_keeps_its_identity_and_mistakes_are_explained() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let (host, code, lobby) = lobby_of(&node, json!({"ruleset": "yahtzee"})).await;
    for (arguments, status, words) in [
        (["no-such-lobby", "house:easy"], 1, "No lobby has the code"),
        (["two words", "house:easy"], 2, "three words"),
        ([&code, "./no-such-program"], 1, "cannot start"),
        ([&code, "socialgorithm:true"], 1, "socialgorithm"),
    ] {
        let mut runner = node.client(&["connect", arguments[0], arguments[1]]);
        assert_eq!(
            (runner.exit().await.code(), runner.output().contains(words)),
            (Some(status), true),
            "{}",
            runner.output()
        );
    }
    let rook = node.account("ann").await.becoming("/me/bots", json!({"name": "Rook"})).await;
    let mut runner = node.client(&["connect", &code, "house:easy", "--token", &rook.token]);
    let players = host.until(&lobby, |it| it["players"] != json!([])).await["players"].clone();
    assert_eq!((list(&players).len(), &players[0]["id"]), (1, &json!(rook.id)));
    runner.says("Joined").await;
    host.ok("DELETE", &format!("{lobby}/players/{}", rook.id), Value::Null).await;
    assert_eq!((runner.exit().await.code(), runner.output().contains("removed")), (Some(1), true));
}
