use std::io::Write;

use crate::support::*;

async fn typed(mut process: Process, input: &str) -> String {
    process.child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    assert!(process.exit().await.success());
    process.output()
}

#[tokio::test]
async fn offline_a_mistake_gets_a_new_prompt_and_the_end_of_input_a_clean_exit() {
    let play =
        |arguments: &[&str]| Process::start(parlor(&["play"]).args(arguments).env("NO_COLOR", "1"));
    let won = typed(
        play(&["tictactoe", "--vs", &bot("first.py"), "--move-time", "20s"]),
        "banana\r\n1 0\n1,0\n\n11\n1, 2\n",
    )
    .await;
    assert!(
        won.contains("banana")
            && won.contains("taken")
            && won.contains("You won.")
            && !won.contains('\u{1b}'),
        "{won}"
    );
    assert!(typed(play(&["uttt"]), "1102\n").await.contains("You: 1,1;0,2"));
    assert!(
        typed(play(&["three", "--start", "56"]), "resign\n").await.contains("won by resignation")
    );
    assert!(typed(play(&["yahtzee", "--auto"]), "").await.contains("Final score"));
    let mut refused = play(&["three", "--start", "1"]);
    assert_eq!(
        (refused.exit().await.code(), refused.output().contains("2 to 9007199254740991")),
        (Some(2), true)
    );
}

#[tokio::test]
async fn two_automatic_players_started_before_the_server_find_each_other() {
    let database = Database::sqlite();
    let mut node = Node::start(&database).await;
    node.process.kill();
    let players = [(); 2].map(|()| node.client(&["play", "three", "--auto", "--start", "56"]));
    players[1].says("Waiting for the server").await;
    node.restart().await;
    for player in players {
        let output = typed(player, "").await;
        assert!(output.contains("start 56") && output.contains("Automatic 2 won."), "{output}");
    }
}

#[tokio::test]
async fn a_person_joins_by_code() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let host = node.guest("Host").await;
    let lobby = host.host(json!({"ruleset": "three", "opening": ["start 5"]})).await;
    let person = node.client(&["play", "three", "--join", &lobby[9..], "--name", "Ann"]);
    person.says("Joined").await;
    host.join(&lobby).await;
    let game = host
        .start(&lobby, json!({"players": [host.id, host.get(&lobby).await["players"][0]["id"]]}))
        .await;
    host.play(&game, 1, "+1").await;
    assert!(typed(person, "7\n1\n").await.contains("Ann won."));
}
