use parlor_contest::stats::{MatchState, Stats, Winner};

use crate::desk::{Desk, has, wait_until};

fn stats(desk: &Desk, arguments: &str) -> Stats {
    serde_json::from_value(
        desk.parlor(&format!("tournament {arguments} --grace 60s --json")).json(),
    )
    .unwrap()
}

#[test]
fn every_format_ranks_a_field_with_a_broken_bot() {
    let field = "house:random 'python3 bot.py first' house:hard house:random false";
    for (format, matches) in
        [("round-robin", 10..=10), ("swiss", 6..=6), ("double-elimination", 8..=9)]
    {
        let desk = Desk::new();
        let stats = stats(
            &desk,
            &format!("tictactoe {field} --format {format} --games 6 --seed 1 --out g"),
        );
        assert!(stats.finished && matches.contains(&stats.matches.len()), "{format}");
        assert_eq!(
            (&*stats.ranking.players[0], &*stats.ranking.players[4]),
            ("house:hard", "false"),
            "{format}"
        );
        for it in &stats.matches {
            assert_eq!((it.state, it.games[0].id), (MatchState::Finished, 1));
            for player in &it.players {
                let won = it
                    .games
                    .iter()
                    .filter(|game| game.winner == Winner::Player(player.token.clone()));
                assert_eq!(won.count(), player.games_won as usize);
            }
        }
        assert_eq!(
            desk.records("g").len(),
            stats.matches.iter().map(|it| it.games.len()).sum::<usize>()
        );
    }
}

#[test]
fn a_tie_stands_in_a_round_robin_and_is_broken_in_an_elimination() {
    let (desk, field) = (Desk::new(), "tictactoe house:hard house:hard --games 2");
    assert_eq!(stats(&desk, field).matches[0].winner, Winner::Tie);
    let first = &stats(&desk, &format!("{field} --format double-elimination")).matches[0];
    assert_eq!((first.games.len(), &first.winner), (6, &Winner::Player("house:hard".into())));
}

#[test]
fn the_cross_table_shows_each_match_from_both_sides() {
    let ran = Desk::new().parlor("tournament three false house:hard --games 4 --grace 60s");
    has(
        ran.ok(),
        &["Sonneborn-Berger", "1  house:hard      .  4-0-0", "2  false       0-0-4      ."],
    );
    has(&ran.stderr, &["Round 1, false v house:hard, game 1 forfeited (crash)"]);
}

#[test]
fn ctrl_c_leaves_the_results_so_far() {
    let desk = Desk::new();
    let field = "house:random house:random 'python3 bot.py stalls_in_game_4'";
    let running = desk.start(&format!("tournament uttt {field} --grace 1h --concurrency 1 --json"));
    wait_until("a game stalls", || desk.path("has-run").exists());
    let ran = running.signal("INT");
    ran.fails(1, "stopped");
    let stats: Stats = serde_json::from_str(&ran.stdout).unwrap();
    assert!(!stats.finished && stats.matches.len() == 3);
    let playing = stats.matches.iter().find(|it| it.state == MatchState::Playing).unwrap();
    assert_eq!((playing.games.len(), &playing.winner), (3, &Winner::Undecided));
}

#[test]
fn one_player_is_no_tournament() {
    Desk::new().parlor("tournament uttt house:easy").fails(2, "2 to 256 players");
}

#[test]
fn two_dead_bots_score_nothing_against_each_other() {
    let field = "uttt 'false a' 'false b' house:random --games 2";
    for format in ["round-robin", "swiss", "double-elimination"] {
        let desk = Desk::new();
        let stats = stats(&desk, &format!("{field} --format {format} --out g"));
        assert_eq!(stats.ranking.players[0], "house:random", "{format}");
        for it in &stats.matches {
            let is_dead = |name: &str| name.starts_with("false");
            assert!(
                it.players.iter().all(|player| !is_dead(&player.token) || player.games_won == 0)
            );
            if it.players.iter().all(|player| is_dead(&player.token)) {
                assert_eq!((&it.winner, it.games.len()), (&Winner::Undecided, 2), "{format}");
            }
        }
        let records = desk.records("g");
        assert!(records.iter().all(|record| record["round"].is_u64()));
        assert!(records.iter().all(|record| record["match_id"].is_string()));
    }
    let ran = Desk::new().parlor(&format!("tournament {field}"));
    has(ran.ok(), &[": neither false", " turned up."]);
}
