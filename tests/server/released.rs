//! The released `parlor connect` and `parlor play`, on today's server, and the released server's data.
//!
//! They drop in silence any message that they cannot read, so each test waits for them to print
//! the result. `./check release` builds them, and runs these tests.

use std::io::Write;
use std::process::Command;

use crate::support::*;

/// Long enough that no bot loses on time on a busy machine.
const BOT_TIME_MS: u64 = 60_000;

/// Today's server, and a host who does not play.
struct Venue {
    node: Node,
    host: User,
    _database: Database,
}

impl Venue {
    async fn open() -> Venue {
        let database = Database::sqlite();
        let node = Node::start(&database).await;
        let host = node.guest("Host").await;
        Venue { node, host, _database: database }
    }

    /// Returns the lobby's path.
    async fn lobby(&self, mut settings: Value) -> String {
        settings["bot_move_time_ms"] = json!(BOT_TIME_MS);
        self.host.host(settings).await
    }

    fn released(&self, arguments: &[&str]) -> Process {
        let mut command = released_binary();
        command.args(arguments).args(["--server", &self.node.url]);
        Process::start(command.env("PARLOR_STATE_DIR", self.node.state()))
    }

    async fn connect(&self, lobby: &str, name: &str, player: &str) -> Process {
        let process = self.released(&["connect", code(lobby), player, "--name", name]);
        process.says("Joined").await;
        process
    }

    async fn play(&self, lobby: &str, name: &str, arguments: &[&str]) -> Process {
        let process =
            self.released(&[&["play", "--join", code(lobby), "--name", name], arguments].concat());
        process.says("Joined").await;
        process
    }

    async fn steer(&self, lobby: &str, action: &str) {
        self.host.post(&format!("{lobby}/{action}"), json!({})).await;
    }
}

fn released_binary() -> Command {
    Command::new(std::env::var_os("PARLOR_RELEASED").expect("run this by `./check release`"))
}

fn code(lobby: &str) -> &str {
    lobby.trim_start_matches("/lobbies/")
}

fn type_in(process: &mut Process, text: &str) {
    process.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
}

async fn succeeds_saying(process: &mut Process, words: &str) {
    assert!(process.exit().await.success());
    assert!(process.output().contains(words), "no {words:?}");
}

#[tokio::test]
#[ignore = "run by ./check release"]
async fn a_bot_takes_a_forfeit_by_answering_and_the_dead_are_told_that_nobody_won() {
    let venue = Venue::open().await;
    let lobby = venue.lobby(json!({"ruleset": "tictactoe", "format": "round-robin"})).await;
    let dead = venue.connect(&lobby, "Dead", "false").await;
    let _other = venue.connect(&lobby, "Other", "false").await;
    let alive = venue.connect(&lobby, "Alive", &bot("first.py")).await;
    venue.steer(&lobby, "start").await;
    assert_eq!(venue.host.final_stats(&lobby).await["ranking"]["players"][0], "Alive");
    dead.says("with no winner").await;
    for opponent in ["Dead", "Other"] {
        alive.says(&format!("{opponent} 0")).await;
    }
    assert_eq!(alive.output().matches("Alive won after a crash").count(), 2);
}

#[tokio::test]
#[ignore = "run by ./check release"]
async fn bots_of_both_protocols_play_a_match_and_leave_with_the_lobby() {
    let venue = Venue::open().await;
    let lobby = venue.lobby(json!({"ruleset": "tictactoe", "games": 2})).await;
    let ann = venue.connect(&lobby, "Ann", &bot("first.py")).await;
    let bob = venue.connect(&lobby, "Bob", &format!("socialgorithm:{}", bot("own_board.py"))).await;
    venue.steer(&lobby, "start").await;
    venue.host.final_stats(&lobby).await;
    venue.steer(&lobby, "finish").await;
    for mut player in [ann, bob] {
        player.says("Game 1 of 2: Ann won.").await;
        player.says("Game 2 of 2: Bob won.").await;
        player.says("The match is over: Bob 1, Ann 1, 0 drawn.").await;
        succeeds_saying(&mut player, "The host has finished the lobby.").await;
    }
}

#[tokio::test]
#[ignore = "run by ./check release"]
async fn a_bot_plays_the_house_at_every_released_ruleset() {
    let venue = Venue::open().await;
    let rulesets =
        "uttt uttt-count tictactoe tictactoe-5x5 tictactoe-5x5-4 three yahtzee yahtzee-joker";
    for ruleset in rulesets.split(' ') {
        let lobby = venue.lobby(json!({"ruleset": ruleset})).await;
        let ann = venue.connect(&lobby, "Ann", "house:random").await;
        venue.host.post(&format!("{lobby}/house"), json!({"level": "random"})).await;
        let game = venue.host.start(&lobby, json!({})).await;
        ann.says("The match is over").await;
        assert_eq!(venue.host.result_of(&game).await["reason"], "rules", "{ruleset}");
    }
}

#[tokio::test]
#[ignore = "run by ./check release"]
async fn both_players_hear_of_a_bots_forfeit() {
    let venue = Venue::open().await;
    for (fault, sentence) in
        [("illegal", "Bob won after an illegal move."), ("crash", "Bob won after a crash.")]
    {
        let lobby = venue.lobby(json!({"ruleset": "tictactoe"})).await;
        let ann = venue.connect(&lobby, "Ann", &bot(&format!("first.py {fault}"))).await;
        let mut bob = venue.play(&lobby, "Bob", &["tictactoe", "--auto"]).await;
        venue.steer(&lobby, "start").await;
        ann.says(sentence).await;
        succeeds_saying(&mut bob, sentence).await;
    }
}

#[tokio::test]
#[ignore = "run by ./check release"]
async fn a_person_wins_resigns_and_runs_out_of_time() {
    let venue = Venue::open().await;
    for (input, move_time_ms, sentence) in [
        ("1,0\n1,1\n1,2\n", None, "Ann won."),
        ("resign\n", None, "Bob won by resignation."),
        ("", Some(100), "Bob won on time."),
    ] {
        let lobby =
            venue.lobby(json!({"ruleset": "tictactoe", "move_time_ms": move_time_ms})).await;
        let mut ann = venue.play(&lobby, "Ann", &["tictactoe"]).await;
        let bob = venue.connect(&lobby, "Bob", &bot("first.py")).await;
        venue.steer(&lobby, "start").await;
        type_in(&mut ann, input);
        succeeds_saying(&mut ann, sentence).await;
        bob.says(sentence).await;
    }
}

#[tokio::test]
#[ignore = "run by ./check release"]
async fn a_stop_and_a_finish_end_the_game_in_play() {
    let venue = Venue::open().await;
    let sentence = "The game ended by abandonment, with no winner.";
    for action in ["stop", "finish"] {
        let lobby = venue.lobby(json!({"ruleset": "tictactoe"})).await;
        let bob = venue.connect(&lobby, "Bob", &bot("first.py")).await;
        let mut ann = venue.play(&lobby, "Ann", &["tictactoe"]).await;
        venue.steer(&lobby, "start").await;
        // Bob has moved by then, so both are in the game.
        ann.says("Your move").await;
        venue.steer(&lobby, action).await;
        succeeds_saying(&mut ann, sentence).await;
        bob.says(sentence).await;
    }
}

#[tokio::test]
#[ignore = "run by ./check release"]
async fn a_banned_bot_is_told_so_and_its_opponent_wins() {
    let venue = Venue::open().await;
    let lobby = venue.lobby(json!({"ruleset": "tictactoe"})).await;
    let mut bob = venue.connect(&lobby, "Bob", &bot("first.py")).await;
    let mut ann = venue.play(&lobby, "Ann", &["tictactoe"]).await;
    venue.steer(&lobby, "start").await;
    ann.says("Your move").await;
    let bobs_id = text(&venue.host.get(&lobby).await["players"][0]["id"]);
    venue.host.ok("PUT", &format!("{lobby}/bans/{bobs_id}"), Value::Null).await;
    succeeds_saying(&mut ann, "Ann won by abandonment.").await;
    assert_eq!(bob.exit().await.code(), Some(1));
    assert!(bob.output().contains("the host has banned this bot"));
}

#[tokio::test]
#[ignore = "run by ./check release"]
async fn automatic_players_see_a_tournament_of_each_format_through() {
    let venue = Venue::open().await;
    for format in ["round-robin", "double-elimination", "swiss"] {
        let lobby = venue.lobby(json!({"ruleset": "three", "format": format})).await;
        let mut players = Vec::new();
        for name in ["Ann", "Bob", "Cy"] {
            players.push(venue.play(&lobby, name, &["three", "--auto"]).await);
        }
        venue.steer(&lobby, "start").await;
        for player in &mut players {
            succeeds_saying(player, " won.").await;
        }
        assert_eq!(venue.host.get(&lobby).await["contest"]["state"], "finished");
    }
}

#[tokio::test]
#[ignore = "run by ./check release"]
async fn a_person_and_an_automatic_player_meet_by_quick_match() {
    let venue = Venue::open().await;
    let mut ann = venue.released(&["play", "three", "--start", "9", "--name", "Ann"]);
    ann.says("Waiting for someone else").await;
    let mut bob = venue.released(&["play", "three", "--start", "9", "--auto", "--name", "Bob"]);
    // 9, 3, 1: each adds nothing, and the second to move wins.
    type_in(&mut ann, "0\n");
    for player in [&mut ann, &mut bob] {
        succeeds_saying(player, " won.").await;
        assert!(player.output().contains("Ann: 0") && player.output().contains("Bob: 0"));
    }
}

/// Ann beats Bob, Bob beats Cy, and Cy beats Ann, each in a rated lobby of the teacher's. With
/// `unfair`, Bob had first beaten Ann in a match that was then replayed. Returns the profiles' paths.
async fn three_rated_games(node: &Node, unfair: bool) -> Vec<String> {
    let teacher = node.account("teacher").await;
    let players = [node.account("ann").await, node.account("bob").await, node.account("cy").await];
    let mut duels = Vec::new();
    for index in 0..3 {
        let pair = [players[index].clone(), players[(index + 1) % 3].clone()];
        let lobby = teacher.host(json!({"ruleset": "tictactoe", "rated": true})).await;
        for player in &pair {
            player.join(&lobby).await;
        }
        duels.push(Duel { game: teacher.start(&lobby, json!({})).await, players: pair, lobby });
    }
    if unfair {
        let lost = duels[0].play(&["0,0", "1,0", "0,1", "1,1", "2,2", "1,2"]).await;
        let replay = format!("{}/matches/{}/replay", duels[0].lobby, text(&lost["match"]["id"]));
        let lobby = teacher.post(&replay, json!({})).await;
        duels[0].game = format!("/games/{}", text(&lobby["contest"]["matches"][0]["game"]));
    }
    for duel in &duels {
        duel.win().await;
    }
    players.iter().map(|player| format!("/players/{}", player.id)).collect()
}

async fn records_of(node: &Node, profiles: &[String]) -> Vec<Value> {
    let mut records = Vec::new();
    for path in profiles {
        let record = &node.visitor().get(path).await["records"][0];
        let rating = record["rating"]["rating"].as_f64().unwrap().round();
        let points = list(&record["history"]).len();
        records.push(json!([
            record["games"],
            record["wins"],
            rating,
            record["rating"]["games"],
            points
        ]));
    }
    records
}

#[tokio::test]
#[ignore = "run by ./check release"]
async fn a_match_struck_on_the_released_server_leaves_the_ratings_at_the_upgrade() {
    let fresh = Database::sqlite();
    let node = Node::start(&fresh).await;
    let expected = records_of(&node, &three_rated_games(&node, false).await).await;

    for database in [Database::sqlite(), Database::postgres()] {
        let released = Node::by(released_binary(), &database.location, &["--no-rate-limit"]).await;
        let profiles = three_rated_games(&released, true).await;
        assert_ne!(records_of(&released, &profiles).await, expected);
        drop(released);

        let upgraded = Node::start(&database).await;
        upgraded.visitor().until(&profiles[0], |it| it["records"][0]["games"] == 2).await;
        assert_eq!(records_of(&upgraded, &profiles).await, expected);
    }
}

#[tokio::test]
#[ignore = "run by ./check release"]
async fn a_terminal_finishes_a_game_that_ends_in_each_newer_way() {
    let venue = Venue::open().await;
    // The terminal's player acts through a page, with the same token. Their opponent has gone.
    let ends = async |action: &str, words: &str| {
        let duel = Duel::of_guests(&venue.node, json!({"ruleset": "tictactoe"})).await;
        let [ann, bob] = &duel.players;
        let mut terminal =
            venue.play(&duel.lobby, "Ann", &["tictactoe", "--token", &ann.token]).await;
        terminal.says("Your move").await;
        let path = format!("{}/{}", duel.game, action.trim_start_matches("early "));
        if action != "early call-off" {
            duel.play(&["0,0", "1,0", "0,1"]).await;
        }
        if action == "draw" {
            bob.post(&path, json!({})).await;
        }
        eventually(action, async || {
            (ann.call("POST", &path, json!({})).await.0 == 200).then_some(())
        })
        .await;
        succeeds_saying(&mut terminal, words).await;
    };
    let on_time = async {
        let settings = json!({"ruleset": "tictactoe", "total_time_ms": 5_000});
        let duel = Duel::of_guests(&venue.node, settings).await;
        let arguments = ["tictactoe", "--token", &duel.players[0].token];
        let mut terminal = venue.play(&duel.lobby, "Ann", &arguments).await;
        terminal.says("Your move").await;
        duel.play(&["0,0", "1,0"]).await;
        succeeds_saying(&mut terminal, "Bob won on time").await;
    };
    tokio::join!(
        ends("draw", "with no winner"),
        ends("early call-off", "with no winner"),
        ends("call-off", "with no winner"),
        ends("claim", "Ann won by abandonment"),
        on_time,
    );
}
