//! Pairs, openings, seeds and statistics.

use std::collections::HashSet;

use serde_json::json;

use crate::desk::{Desk, games, has};

#[test]
fn the_summary_agrees_with_the_records() {
    let desk = Desk::new();
    let summary = desk.play("tictactoe house:random house:random --games 41 --out g").clean();
    let names = ["house:random", "house:random #2"];
    let (mut wins, mut draws, mut wins_moving_first) = ([0, 0], 0, 0);
    for record in desk.records("g") {
        let opener = (record["match"]["game"].as_u64().unwrap() as usize - 1) % 2;
        assert_eq!(record["players"][0]["name"], names[opener]);
        let winner = record["result"]["winner"].as_u64();
        match winner {
            Some(seat) => wins[opener ^ seat as usize] += 1,
            None => draws += 1,
        }
        wins_moving_first += u32::from(opener == 0 && winner == Some(0));
    }
    assert_eq!(
        [&summary["games"], &summary["wins"], &summary["draws"]],
        [&json!(41), &json!(wins), &json!(draws)]
    );
    assert_eq!(summary["by_seat"][0]["wins"], wins_moving_first);
    let pairs: [u64; 5] = serde_json::from_value(summary["pairs"].clone()).unwrap();
    assert_eq!(pairs.iter().sum::<u64>(), 20);
    let expected = parlor_contest::Outcomes::Pairs(pairs).strength().unwrap();
    assert!(
        (summary["strength"]["nelo_margin"].as_f64().unwrap() - expected.nelo_margin).abs() < 1e-9
    );
}

#[test]
fn a_pair_shares_its_opening_and_other_pairs_do_not() {
    let desk = Desk::new();
    desk.play("uttt house:random house:random --games 20 --seed 1 --out g").clean();
    let games = games(desk.records("g"));
    assert!(games.chunks(2).all(|pair| pair[0][..4] == pair[1][..4] && pair[0] != pair[1]));
    assert_eq!(games.iter().map(|moves| &moves[..4]).collect::<HashSet<_>>().len(), 10);
}

#[test]
fn an_opening_never_ends_the_game() {
    let desk = Desk::new();
    let summary =
        desk.play("tictactoe house:random house:random --games 20 --opening-plies 40").clean();
    assert!(summary["move_times"][0]["moves"].as_u64() >= Some(10));
}

#[test]
fn a_pair_shares_its_dice_however_it_is_played() {
    let desk = Desk::new();
    let summary = desk.play("yahtzee house:random house:random --games 2 --seed 1 --out g").clean();
    let first_throws = |moves: &[String]| -> Vec<String> {
        moves
            .split_inclusive(|text| text.starts_with("score"))
            .map(|turn| turn[0].clone())
            .collect()
    };
    let games = games(desk.records("g"));
    assert_ne!(games[0], games[1]);
    assert_eq!(first_throws(&games[0]), first_throws(&games[1]));
    assert!(first_throws(&games[0]).iter().collect::<HashSet<_>>().len() > 20);
    assert!(
        summary["scores"][1]["mean"].as_f64() > Some(0.0)
            && summary["scores"][1]["margin"].is_f64()
    );
}

#[test]
fn a_seed_repeats_a_match_at_any_concurrency() {
    let desk = Desk::new();
    for ruleset in ["uttt", "three", "yahtzee"] {
        let [one, same, other] = [(7, 1), (7, 3), (8, 1)].map(|(seed, concurrency)| {
            let file = format!("{ruleset}-{seed}-{concurrency}");
            let options =
                format!("--games 6 --seed {seed} --concurrency {concurrency} --out {file}");
            desk.play(&format!("{ruleset} house:random house:random {options}")).clean();
            games(desk.records(&file))
        });
        assert_eq!(one, same);
        assert_ne!(one, other);
    }
}

#[test]
fn a_one_sided_score_reads_as_a_bound() {
    let players = "house:random 'python3 bot.py gives_up'";
    let ran = Desk::new().parlor(&format!("match uttt {players} --games 20 --grace 60s"));
    has(
        ran.ok(),
        &["100.0%", "Elo (95%)", "at least +", "Likelihood of superiority", "20 crash", "p99"],
    );
    assert!(!ran.stdout.contains("NaN") && !ran.stdout.contains("inf"));
}

#[test]
fn games_that_are_all_alike_bring_a_warning() {
    let players = "uttt 'python3 bot.py first' 'python3 bot.py first' --games 6 --concurrency 1";
    let desk = Desk::new();
    has(&desk.play(&format!("{players} --opening-plies 0")).stderr, &["only 2 of 6 differ"]);
    assert_eq!(desk.play(&format!("{players} --seed 1")).clean()["warnings"], json!([]));
}

#[test]
fn a_sequential_test_runs_until_it_decides() {
    let desk = Desk::new();
    let stronger = desk.play("tictactoe house:easy house:random --sprt 0,50 --seed 1").clean();
    assert_eq!(stronger["sprt"]["accepted"], "H1");
    assert!(stronger["games"].as_u64().unwrap().is_multiple_of(2));

    let equal =
        desk.play("tictactoe house:random house:random --sprt 10,30 --normalized --seed 1").clean();
    assert_eq!(
        (&equal["sprt"]["accepted"], &equal["sprt"]["model"]),
        (&json!("H0"), &json!("normalized"))
    );
    assert!(equal["games"].as_u64() > Some(100), "the default number of games must not end it");

    let capped = desk.play("tictactoe house:random house:random --sprt -1,1 --games 10").clean();
    assert_eq!((&capped["games"], &capped["sprt"]["accepted"]), (&json!(10), &json!(null)));
}

#[test]
fn wrong_usage_names_the_cause() {
    let desk = Desk::new();
    for (arguments, cause) in [
        ("chess house:easy house:easy", "choose from uttt"),
        ("uttt house:best house:easy", "house:hard"),
        ("uttt '' house:easy", "the command is empty"),
        ("uttt house:easy house:easy --games 0", "--games"),
        ("uttt house:easy house:easy --concurrency 0", "--concurrency"),
        ("uttt house:easy house:easy --move-time 100", "such as 100ms"),
        ("uttt house:easy house:easy --move-time 0s", "the least is 1ms"),
        ("uttt house:easy house:easy --startup 9999years", "the most is 24h"),
        ("uttt house:easy house:easy --sprt 5", "such as 0,10"),
        ("uttt house:easy house:easy --sprt 5,nan", "less than ELO1"),
        ("uttt house:easy house:easy --resume", "--out"),
        ("uttt codingame:true house:easy --opening-plies 2", "cannot carry an opening"),
        ("three house:easy house:easy --opening-plies 2", "takes no --opening-plies"),
        ("three codingame:true house:easy", "needs Parlor's protocol"),
    ] {
        desk.parlor(&format!("match {arguments}")).fails(2, cause);
    }
}

#[test]
fn a_match_of_two_dead_bots_has_no_result_and_a_test_of_them_ends() {
    let desk = Desk::new();
    let report = desk.parlor("match uttt 'false a' 'false b' --games 4 --out g --json").json();
    let summary = |report: &serde_json::Value| {
        let forfeits = report["forfeits"].as_array().unwrap().len();
        json!([report["wins"], report["draws"], report["no_shows"], report["strength"], forfeits])
    };
    assert_eq!(summary(&report), json!([[0, 0], 0, 4, null, 8]));
    let again = desk.parlor("match uttt 'false a' 'false b' --games 6 --out g --resume --json");
    assert_eq!(summary(&again.json()), json!([[0, 0], 0, 6, null, 12]));

    let endless = desk.parlor("match uttt 'false a' 'false b' --sprt 0,10");
    assert_eq!(endless.code, Some(1));
    has(&endless.stderr, &["neither player turns up"]);
}

#[test]
fn a_mistyped_baseline_gives_no_verdict() {
    let players = "'python3 bot.py first' 'python3 olld.py'";
    for limit in ["", "--games 10"] {
        let ran = Desk::new().play(&format!("uttt {players} --sprt 0,200 {limit}"));
        ran.fails(1, "python3 olld.py makes no move in most games");
        has(&ran.stdout, &[r#""accepted":null"#, r#""strength":null"#]);
    }
    let ran = Desk::new().play(&format!("uttt {players} --games 4"));
    assert_eq!([&ran.json()["unplayed"], &ran.json()["strength"]], [&json!(4), &json!(null)]);
    has(&ran.stderr, &["forfeited 4 of 4 games without a move"]);
}

#[test]
fn no_process_plays_the_same_dice_twice() {
    let desk = Desk::new();
    let players = "'python3 bot.py notes_its_process' house:random";
    desk.play(&format!("yahtzee {players} --games 4 --concurrency 1")).clean();
    let seen = desk.read("seen");
    let mut games: Vec<&str> = seen.lines().collect();
    games.dedup();
    let processes: Vec<&str> = games.iter().map(|game| game.split(' ').next().unwrap()).collect();
    assert_eq!(processes.len(), 4);
    assert!(processes.chunks(2).all(|pair| pair[0] != pair[1]), "{games:?}");
}

#[test]
fn three_at_a_yahtzee_table_take_each_seat_in_turn() {
    let desk = Desk::new();
    let players = "a=house:random b=house:easy 'c=python3 bot.py first'";
    let summary =
        desk.play(&format!("yahtzee {players} --games 3 --concurrency 1 --out g")).clean();
    let mut wins = [0; 3];
    let mut seatings = Vec::new();
    for record in desk.records("g") {
        let names = [0, 1, 2].map(|seat| record["players"][seat]["name"].as_str().unwrap());
        if let Some(seat) = record["result"]["winner"].as_u64() {
            wins["abc".find(names[seat as usize]).unwrap()] += 1;
        }
        seatings.push(names.concat());
    }
    assert_eq!(seatings, ["abc", "bca", "cab"]);
    assert_eq!(summary["wins"], json!(wins));
    desk.play(&format!("uttt {players}")).fails(2, "uttt has 2 seats");

    let ran = desk.play("yahtzee house:random false house:random --games 3");
    assert_eq!(ran.forfeits(), ["1 1 crash", "2 1 crash", "3 1 crash"]);
    assert_eq!(ran.json()["mean_ranks"][1], 3.0);
}

#[test]
fn openings_come_from_a_file_in_turn() {
    let desk = Desk::new();
    let play =
        || desk.play("tictactoe house:random house:random --games 6 --openings book --out g");
    desk.write("book", "\u{feff}# Two openings\r\n\r\n1,1 0,0\r\n\"0,1\"  # an edge\r\n");
    play().clean();
    let firsts: Vec<String> = games(desk.records("g")).iter().map(|it| it[0].clone()).collect();
    assert_eq!(firsts, ["1,1", "1,1", "0,1", "0,1", "1,1", "1,1"]);
    desk.write("book", "1,1\n1,1 1,1\n");
    play().fails(1, "line 2");
}

#[test]
fn comments_and_logs_are_kept_by_move_and_an_opening_is_nobodys() {
    let desk = Desk::new();
    let players = "'ann=python3 bot.py remarks' house:random";
    desk.play(&format!("tictactoe {players} --games 1 --opening-plies 2 --out g --logs logs"))
        .clean();
    let moves = &games(desk.records("g"))[0];
    let log = format!("== Game 1, ply 2: {}\nthought about 2\n== Game 1, ply 4", moves[2]);
    has(&desk.read("logs/ann.log"), &[&log]);

    let replay = desk.parlor("replay g --game 1");
    has(replay.ok(), &["# depth 2", "# depth 4", "opening"]);
    assert!(!replay.stdout.contains("\x1b[2J"));
    assert_eq!(desk.parlor("analyze g --json").json()["decisions"][0]["ply"], 2);
}
