//! Tables with players who never came, or who left.

use parlor_contest::{Format, History, Pairing, Series, Standing, Table, Tournament};
use parlor_rules::{GameResult, Reason, Seat};

/// One game, which the dead forfeit without a move and the better seed otherwise wins.
fn one_game(tournament: Tournament, pairing: Pairing, is_dead: impl Fn(usize) -> bool) -> Series {
    let dead = pairing.players.map(&is_dead);
    let order = pairing.players.map(|player| (is_dead(player), player));
    let result = match dead {
        [true, true] => GameResult::from_ranks(vec![1, 1], Reason::Crash),
        _ if order[0] < order[1] => GameResult::from_ranks(vec![1, 2], Reason::Rules),
        _ => GameResult::from_ranks(vec![2, 1], Reason::Rules),
    };
    let mut series = tournament.series(pairing.players, 1);
    series.record_with_absences(&result, (0..2).filter(|&seat| dead[seat as usize]).map(Seat));
    series
}

fn play_out(format: Format, players: usize, is_dead: impl Fn(usize) -> bool) -> Table {
    let tournament = Tournament::new(format, players).expect("a size in range");
    let mut history = History::default();
    for _ in 0..2 * players {
        for pairing in tournament.next_round(history.played(), &[]) {
            history.add(pairing, &one_game(tournament, pairing, &is_dead));
        }
    }
    assert_eq!(tournament.next_round(history.played(), &[]), [], "{format} of {players} goes on");
    tournament.table(&history)
}

fn pairing(round: u32, players: [usize; 2]) -> Pairing {
    Pairing { round, players, bracket: None }
}

/// The first side wins them all.
fn sweep(games: u32) -> Series {
    let mut series = Series::new(2, games);
    for game in 0..games {
        let ranks = if game % 2 == 0 { vec![1, 2] } else { vec![2, 1] };
        series.record(&GameResult::from_ranks(ranks, Reason::Rules));
    }
    series
}

/// The second side has left before it began.
fn walkover() -> Series {
    let mut series = Series::new(2, 2);
    series.withdraw(1);
    series
}

fn line(table: &Table, player: usize) -> &Standing {
    table.standings.iter().find(|line| line.player == player).expect("every player has a line")
}

#[test]
fn a_field_of_the_dead_has_no_points_and_no_winner() {
    for &format in Format::ALL {
        for players in 3..=17 {
            let table = play_out(format, players, |_| true);
            assert!(table.standings.iter().all(|line| line.points == 0.0), "{table:?}");
            assert!(table.winners().is_empty(), "{table:?}");
        }
    }
}

#[test]
fn the_dead_score_nothing_and_rank_below_the_living() {
    for &format in Format::ALL {
        for players in 3..=17 {
            let is_dead = |player| player % 3 != 2;
            let table = play_out(format, players, is_dead);
            assert!(table.standings.is_sorted_by_key(|line| is_dead(line.player)), "{table:?}");
            for line in table.standings.iter().filter(|line| is_dead(line.player)) {
                assert!(line.absent && line.points == 0.0 && line.games_won == 0, "{line:?}");
            }
            assert!(table.winners().contains(&2), "{table:?}");
        }
    }
}

#[test]
fn a_round_robins_leaver_favours_nobody() {
    // Player 0 has beaten the leaver, player 1 was paired with them, and player 2 was not yet.
    let mut history = History::new(&[4]);
    history.add(pairing(1, [4, 3]), &sweep(2));
    history.add(pairing(2, [0, 4]), &sweep(2));
    history.add(pairing(3, [1, 4]), &walkover());
    let table = Tournament::new(Format::RoundRobin, 5).unwrap().table(&history);

    for player in 0..3 {
        let line = line(&table, player);
        assert_eq!((line.rank, line.points, &line.tie_breaks[..]), (1, 1.0, &[0.0; 3][..]));
    }
    assert_eq!(
        [1, 2].map(|player| (line(&table, player).wins, line(&table, player).byes)),
        [(0, 1); 2]
    );
}

#[test]
fn a_swiss_leavers_missed_rounds_are_draws_to_their_opponents() {
    let mut history = History::new(&[3]);
    history.add(pairing(1, [0, 3]), &sweep(1));
    history.add(pairing(1, [1, 2]), &sweep(1));
    history.add(pairing(2, [0, 1]), &sweep(1));
    history.add(pairing(2, [2, 3]), &walkover());
    let table = Tournament::new(Format::Swiss, 4).unwrap().table(&history);
    // The leaver's loss and a draw, and player 1's win.
    assert_eq!(line(&table, 0).tie_breaks[0], 0.5 + 1.0);
    assert_eq!(line(&table, 3).points, 0.0);
}

#[test]
fn a_leaver_survives_no_round_after_their_last() {
    let tournament = Tournament::new(Format::DoubleElimination, 8).unwrap();
    let mut played = History::default();
    let mut history = History::new(&[0]);
    for round in 1..=6 {
        let withdrawn: &[usize] = if round == 1 { &[] } else { &[0] };
        for pairing in tournament.next_round(played.played(), withdrawn) {
            let series = one_game(tournament, pairing, |_| false);
            played.add(pairing, &series);
            history.add(pairing, &series);
        }
        assert_eq!(line(&tournament.table(&history), 0).tie_breaks[0], 1.0, "round {round}");
    }
}

#[test]
fn a_match_that_is_played_again_is_no_bye() {
    let mut history = History::default();
    history.add(pairing(1, [0, 3]), &Series::new(2, 1));
    history.add(pairing(1, [1, 2]), &sweep(1));
    history.add(pairing(2, [0, 1]), &sweep(1));
    history.add(pairing(2, [4, 2]), &sweep(1));
    let table = Tournament::new(Format::Swiss, 5).unwrap().table(&history);
    let byes: Vec<_> = table.byes.iter().map(|bye| (bye.round, bye.player)).collect();
    assert_eq!(byes, [(1, 4), (2, 3)]);
    assert_eq!(line(&table, 0).points, 1.0);
}
