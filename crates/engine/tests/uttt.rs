//! The house and the analysis at Ultimate Tic-Tac-Toe and in the small games.

use std::time::Duration;

use parlor_engine::{Analysis, Grade, House, Level, Outlook};
use parlor_rules::{Position, Ruleset, Seat};

fn play(ruleset: Ruleset, levels: [Level; 2], seed: u64, plies: usize) -> Position {
    let mut players = [House::new(levels[0], seed), House::new(levels[1], !seed)];
    let mut position = Position::new(ruleset, 2).expect("two seats");
    while let Some(seat) = position.turn().seat().filter(|_| position.ply() < plies) {
        // Only the hard player uses its time; the others must not be cut short on a busy machine.
        let limit =
            Duration::from_millis(if levels[seat.index()] == Level::Hard { 5 } else { 5_000 });
        position
            .play(&players[seat.index()].choose(&position, limit).expect("a move"))
            .expect("a legal move");
    }
    position
}

/// The mover's share of the points, by trying everything.
fn minimax(position: &Position) -> f64 {
    if let Some(result) = position.result() {
        return result.winner.map_or(0.5, |winner| f64::from(winner.index() == position.ply() % 2));
    }
    let mut best: f64 = 0.0;
    for text in position.legal() {
        let mut next = position.clone();
        next.play(&text).expect("a legal move");
        best = best.max(1.0 - minimax(&next));
        if best == 1.0 {
            break;
        }
    }
    best
}

#[test]
fn each_level_takes_three_quarters_of_the_points_from_the_one_below() {
    for ruleset in [Ruleset::Uttt, Ruleset::UtttCount] {
        for (pair, games) in Level::ALL.windows(2).zip([100, 60, 20]) {
            let points = (0..games).map(|seed| {
                let seat = Seat(seed as u8 % 2);
                let levels = if seat == Seat(0) { [pair[1], pair[0]] } else { [pair[0], pair[1]] };
                play(ruleset, levels, seed, 81)
                    .result()
                    .unwrap()
                    .winner
                    .map_or(0.5, |winner| f64::from(winner == seat))
            });
            let share = points.sum::<f64>() / games as f64;
            assert!(share >= 0.75, "{ruleset}: {} took {share}", pair[1]);
        }
    }
}

#[test]
fn games_of_the_hard_level_from_the_empty_board_differ_by_their_seed() {
    let opening = |seed| {
        let (mut position, mut house) =
            (Position::new(Ruleset::UtttCount, 2).unwrap(), House::fixed(Level::Hard, seed));
        while position.ply() < 8 {
            position.play(&house.choose(&position, Duration::ZERO).unwrap()).unwrap();
        }
        position.moves().to_vec()
    };
    let openings: std::collections::HashSet<_> = (0..6).map(opening).collect();
    assert!(openings.len() >= 5, "{openings:?}");
}

#[test]
fn proofs_agree_with_trying_everything() {
    let mut checked = 0;
    for (seed, ruleset) in (0..200).zip([Ruleset::Uttt, Ruleset::UtttCount].into_iter().cycle()) {
        let position = play(ruleset, [Level::Random; 2], seed, 58);
        let Some(mover) = position.turn().seat() else { continue };
        let game = position.game::<parlor_rules::games::uttt::Uttt>().unwrap();
        let open = (0..9).filter(|board| game.closed() >> board & 1 == 0);
        if open.map(|board| game.empty(board).count_ones()).sum::<u32>() <= 10 {
            let outlook = Outlook::of(&position);
            assert_eq!((outlook.values[mover.index()], outlook.exact), (minimax(&position), true));
            checked += 1;
        }
    }
    assert!(checked >= 20, "only {checked} positions");
}

#[test]
fn analysis_blames_the_careless_player_and_proves_the_end() {
    let game = play(Ruleset::Uttt, [Level::Medium, Level::Random], 4, 81);
    let analysis = Analysis::of(&game).unwrap();
    let lost = |seat| {
        analysis.decisions.iter().filter(|it| it.seat == Seat(seat)).map(|it| it.loss).sum::<f64>()
    };
    assert_eq!(game.result().unwrap().winner, Some(Seat(0)));
    assert!(lost(1) > lost(0) && analysis.decisions.iter().any(|it| it.grade > Grade::Best));
    assert_eq!((analysis.decisions.len(), analysis.outlooks.len()), (game.ply(), game.ply() + 1));
    let before_the_end = &analysis.outlooks[game.ply() - 1];
    assert_eq!((before_the_end.exact, before_the_end.values[0]), (true, 1.0));
}

#[test]
fn small_games_get_exact_verdicts() {
    let grades = |ruleset, moves: &[&str]| {
        let analysis = Analysis::of(&Position::from_moves(ruleset, 2, moves).unwrap()).unwrap();
        analysis.decisions.iter().map(|decision| decision.grade).collect::<Vec<_>>()
    };
    assert_eq!(
        grades(Ruleset::TicTacToe, &["1,1", "0,1", "0,0"]),
        [Grade::Best, Grade::Blunder, Grade::Best]
    );
    // From 56 the second player wins, so only their slip costs anything.
    assert_eq!(grades(Ruleset::Three, &["start 56", "+1", "0"]), [Grade::Best, Grade::Blunder]);
}
