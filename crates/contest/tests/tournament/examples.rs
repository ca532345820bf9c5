use parlor_contest::{Bracket, Format, Pairing, Played, Standing, Tournament};

use crate::run::{Run, played};

fn better_seed_wins(pairing: Pairing) -> [u32; 2] {
    if pairing.players[0] < pairing.players[1] { [1, 0] } else { [0, 1] }
}

fn result(round: u32, players: [usize; 2], wins: [u32; 2]) -> Played {
    played(Pairing { round, players, bracket: None }, wins)
}

fn order(table: &[Standing]) -> Vec<(usize, u32)> {
    table.iter().map(|line| (line.player, line.rank)).collect()
}

fn finals(run: &Run) -> usize {
    run.history.iter().filter(|played| played.pairing.bracket == Some(Bracket::Final)).count()
}

#[test]
fn a_size_out_of_range_is_refused_with_the_range() {
    for players in [0, 1, 257] {
        let error = Tournament::new(Format::Swiss, players).unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("a tournament needs 2 to 256 players, not {players}")
        );
    }
}

#[test]
fn a_format_reads_back_from_its_name() {
    for &format in Format::ALL {
        assert_eq!(format.to_string().parse(), Ok(format));
        assert_eq!(serde_json::to_value(format).unwrap(), format.name());
    }
    assert_eq!(" Round Robin".parse(), Ok(Format::RoundRobin));
    assert!("ladder".parse::<Format>().unwrap_err().to_string().contains("double-elimination"));
}

#[test]
fn the_best_player_wins_every_format() {
    for &format in Format::ALL {
        for players in 2..=20 {
            let run = Run::new(format, players, better_seed_wins, |_| false);
            assert_eq!(run.tournament.standings(&run.history, &[])[0].player, 0);
            assert_eq!(finals(&run), usize::from(format == Format::DoubleElimination));
        }
    }
}

#[test]
fn the_final_is_played_again_if_the_unbeaten_player_loses_it() {
    let upset = |pairing: Pairing| {
        let [one, other] = better_seed_wins(pairing);
        if pairing.bracket == Some(Bracket::Final) { [other, one] } else { [one, other] }
    };
    let run = Run::new(Format::DoubleElimination, 4, upset, |_| false);
    assert_eq!(finals(&run), 2);
    assert_eq!(
        order(&run.tournament.standings(&run.history, &[])),
        [(1, 1), (0, 2), (2, 3), (3, 4)]
    );
}

#[test]
fn a_draw_is_half_a_point_and_head_to_head_breaks_a_tie() {
    let history = [
        result(1, [0, 3], [9, 0]),
        result(1, [1, 2], [0, 1]),
        result(2, [0, 1], [0, 1]),
        result(2, [2, 3], [1, 1]),
        result(3, [0, 2], [9, 0]),
        result(3, [1, 3], [1, 0]),
    ];
    let table = Tournament::new(Format::RoundRobin, 4).unwrap().standings(&history, &[]);
    assert_eq!(order(&table), [(1, 1), (0, 2), (2, 3), (3, 4)]);
    assert_eq!(table.iter().map(|line| line.points).collect::<Vec<_>>(), [2.0, 2.0, 1.5, 0.5]);
    assert_eq!(table[0].tie_breaks, [1.0, 2.5, 1.0]);
    assert_eq!(table[1].tie_breaks, [0.0, 2.0, 17.0]);
    assert_eq!((table[1].games_won, table[1].games_drawn, table[1].games_lost), (18, 3, 1));
}

#[test]
fn players_whom_nothing_separates_share_a_rank() {
    let run = Run::new(Format::RoundRobin, 3, |_| [1, 1], |_| false);
    assert_eq!(order(&run.tournament.standings(&run.history, &[])), [(0, 1), (1, 1), (2, 1)]);
}

#[test]
fn a_swiss_bye_scores_once_its_round_is_over() {
    let tournament = Tournament::new(Format::Swiss, 5).unwrap();
    let round = [result(1, [0, 3], [1, 0]), result(1, [1, 2], [1, 0])];
    let paired: Vec<Pairing> = round.iter().map(|played| played.pairing).collect();
    assert_eq!(tournament.next_round(&[], &[]), paired);
    let byes = |history| -> Vec<(usize, f64)> {
        let table = tournament.standings(history, &[]);
        table.iter().filter(|line| line.byes > 0).map(|line| (line.player, line.points)).collect()
    };
    assert_eq!(byes(&round[..1]), []);
    assert_eq!(byes(&round), [(4, 1.0)]);
}

#[test]
fn swiss_pairs_like_scores() {
    let run = Run::new(Format::Swiss, 16, better_seed_wins, |_| false);
    for round in &run.rounds {
        let table = run.tournament.standings(run.before(round), &[]);
        let points = |player| table.iter().find(|line| line.player == player).unwrap().points;
        assert!(round.pairings.iter().all(|p| points(p.players[0]) == points(p.players[1])));
    }
}
