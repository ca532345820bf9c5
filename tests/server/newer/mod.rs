//! Today's clients on a newer server, and today's server given a newer client's words.

mod mock;

use std::sync::mpsc;

use parlor_api::{Autoplay, ContestState, Kind, Mark, OnTimeout, Unseated};
use parlor_client::{Client, Error, Event, Seat};
use parlor_contest::stats::MatchState;
use parlor_contest::{Bracket, Format};
use parlor_engine::Level;
use parlor_rules::{GameResult, Reason};

use self::mock::{CODE, game_in_play, game_over, lobby, serve, unseated};
use crate::support::*;

const CONNECT: &[&str] = &["connect", CODE, "house:random"];
const PLAY: &[&str] = &["play", "tictactoe", "--join", CODE];

async fn next(seat: &mut Seat) -> Result<Event, Error> {
    tokio::time::timeout(PATIENCE, seat.next()).await.unwrap()
}

/// Runs a command to its end, and returns its exit status and all that it wrote.
async fn run(arguments: &[&str], url: &str) -> (Option<i32>, String) {
    let state = tempfile::tempdir().unwrap();
    let mut command = parlor(arguments);
    command.args(["--server", url]).env("PARLOR_STATE_DIR", state.path());
    let mut process = Process::start(&mut command);
    let status = process.exit().await;
    (status.code(), process.output())
}

#[tokio::test]
async fn a_lobby_full_of_new_words_is_read_and_each_is_reported_once() {
    let url = serve(lobby("tictactoe"), vec![]).await;
    let (sender, reports) = mpsc::channel();
    let client =
        Client::new(&url).unwrap().reporting(move |it| sender.send(it.to_owned()).unwrap());
    client.join(CODE, None).await.unwrap();
    let lobby = client.lobby(CODE).await.unwrap();

    assert_eq!(lobby.host.kind, Kind::Bot);
    assert_eq!(lobby.host.house, Some(Level::Hard));
    assert_eq!(lobby.settings.format, Some(Format::RoundRobin));
    assert_eq!(lobby.settings.on_timeout, OnTimeout::Lose);
    assert_eq!(lobby.settings.mark, Some(Mark::X));
    let contest = lobby.contest.unwrap();
    assert_eq!(contest.state, ContestState::Unknown);
    assert_eq!(contest.matches[0].state, MatchState::Playing);
    assert_eq!(contest.matches[0].bracket, Some(Bracket::Winners));
    assert_eq!(contest.matches[0].winner, Some(1));

    let reports = reports.try_iter().collect::<Vec<_>>().join("\n");
    for word in "archived adjourned ladder bronze pass triangle team cyborg grandmaster".split(' ')
    {
        assert_eq!(reports.matches(word).count(), 1, "{word} in {reports}");
    }
}

#[tokio::test]
async fn a_result_with_a_new_reason_comes_once_as_an_ordinary_game() {
    let over = game_over("tictactoe", "adjudicated");
    let messages = vec![json!({"type": "chat"}), over.clone(), over, unseated("relegated")];
    let client = Client::new(&serve(lobby("tictactoe"), messages).await).unwrap();
    let mut seat = client.sit("lobby".into());

    let Ok(Event::Game(game)) = next(&mut seat).await else { panic!("no game came") };
    assert_eq!(game.position.result, Some(GameResult::from_ranks(vec![1, 2], Reason::Unknown)));
    assert_eq!(game.forfeits[0].reason, Reason::Unknown);
    assert_eq!(game.autoplay, [Autoplay::Off, Autoplay::Turn]);
    assert!(matches!(next(&mut seat).await, Ok(Event::Unseated(Unseated::Unknown))));
}

#[tokio::test]
async fn a_new_ruleset_is_named_and_its_result_still_comes() {
    let messages = vec![game_in_play("nim"), game_in_play("nim"), game_over("nim", "adjudicated")];
    let client = Client::new(&serve(lobby("nim"), messages).await).unwrap();
    let Err(Error::UnknownRuleset { ruleset, lobby, .. }) = client.join(CODE, None).await else {
        panic!("the ruleset was not named")
    };
    assert_eq!(ruleset, "nim");
    assert_eq!(lobby.as_str(), "lobby");

    let mut seat = client.sit(lobby);
    for result in [None, Some(GameResult::from_ranks(vec![1, 2], Reason::Unknown))] {
        let Ok(Event::UnknownGame(game)) = next(&mut seat).await else { panic!("no game came") };
        assert_eq!(game.result, result);
        assert_eq!(game.json["state"], json!({"heaps": [3, 4, 5]}));
    }
}

#[tokio::test]
async fn connect_and_play_print_a_result_with_a_new_reason() {
    let messages = vec![
        game_in_play("tictactoe"),
        game_over("tictactoe", "adjudicated"),
        unseated("finished"),
    ];
    let url = serve(lobby("tictactoe"), messages).await;
    for command in [CONNECT, PLAY] {
        let (status, output) = run(command, &url).await;
        assert_eq!(status, Some(0), "{output}");
        assert!(
            output.contains("Bob won for a reason that this version does not know."),
            "{output}"
        );
        assert!(output.contains("the reason \"adjudicated\""), "{output}");
    }
}

#[tokio::test]
async fn connect_and_play_print_the_result_of_a_game_that_they_cannot_play() {
    let messages = vec![game_in_play("nim"), game_over("nim", "time"), unseated("finished")];
    let url = serve(lobby("tictactoe"), messages).await;
    for command in [CONNECT, PLAY] {
        let (status, output) = run(command, &url).await;
        assert_eq!(status, Some(0), "{output}");
        assert_eq!(output.matches("game of \"nim\"; upgrade").count(), 1, "{output}");
        assert!(output.contains("Bob won on time."), "{output}");
    }
}

#[tokio::test]
async fn connect_and_play_ask_for_an_upgrade_when_they_cannot_go_on() {
    let mut shapeless = game_over("nim", "rules");
    shapeless["game"]["result"] = json!("1-0");
    for (ruleset, messages, words) in [
        ("nim", vec![], "does not know the ruleset \"nim\"; upgrade"),
        ("tictactoe", vec![shapeless], "a game that this version cannot read"),
        ("tictactoe", vec![unseated("relegated")], "the server has unseated"),
    ] {
        let url = serve(lobby(ruleset), messages).await;
        for command in [CONNECT, PLAY] {
            let (status, output) = run(command, &url).await;
            let last_line = output.lines().last().unwrap();
            assert_eq!(status, Some(1), "{output}");
            assert!(last_line.contains(words) && last_line.contains("upgrade"), "{output}");
        }
    }
}

#[tokio::test]
async fn the_server_refuses_words_that_it_does_not_know() {
    let database = Database::sqlite();
    let node = Node::start(&database).await;
    let duel = Duel::of_guests(&node, json!({"ruleset": "tictactoe"})).await;
    let ann = &duel.players[0];
    let lobby_before = ann.get(&duel.lobby).await;
    // The second is how the clients' own `Unknown` is written.
    for word in ["newer", "unknown"] {
        for (method, path, body) in [
            ("POST", "/guests".to_owned(), json!({"name": "Eve", "kind": word})),
            ("POST", "/lobbies".to_owned(), json!({"ruleset": word})),
            ("PATCH", duel.lobby.clone(), json!({"format": word})),
            ("PATCH", duel.lobby.clone(), json!({"on_timeout": word})),
            ("PATCH", duel.lobby.clone(), json!({"mark": word})),
            ("POST", format!("{}/house", duel.lobby), json!({"level": word})),
            ("POST", format!("{}/autoplay", duel.game), json!({"mode": word})),
            ("POST", format!("{}/forfeit", duel.game), json!({"reason": word})),
        ] {
            assert_eq!(ann.refusal(method, &path, body.clone()).await, "422 invalid", "{body}");
        }
    }
    assert_eq!(ann.get(&duel.lobby).await["settings"], lobby_before["settings"]);
    assert_eq!(ann.get(&duel.game).await["result"], Value::Null);
}
