use std::collections::BTreeSet;

use parlor_contest::{Contender, Ladder, final_tables};
use rand::SeedableRng;
use rand::rngs::StdRng;

#[test]
fn in_a_final_everyone_plays_equally_often_and_up_to_65_all_meet() {
    for players in (2..=70).chain([200]) {
        let tables = final_tables(players, 2, 7);
        let pairs: BTreeSet<[usize; 2]> =
            tables.iter().map(|it| [it[0].min(it[1]), it[0].max(it[1])]).collect();
        assert_eq!(
            (pairs.len(), tables.len()),
            (tables.len(), players * (players - 1).min(64) / 2)
        );
        for seats in 2..=6 {
            let mut games = vec![0; players];
            final_tables(players, seats, 7)
                .into_iter()
                .flatten()
                .for_each(|player| games[player] += 1);
            assert!(
                games[0] > 0 && games.iter().all(|&count| count == games[0]),
                "{players} {seats}"
            );
        }
    }
}

#[test]
fn the_uncertain_play_first_near_their_strength_and_the_settled_ask_for_nothing() {
    let mut field: Vec<Contender> =
        (0..40).map(|place| Contender::new(f64::from(place) * 50.0, 40.0)).collect();
    field.iter_mut().for_each(|contender| contender.is_settled = true);
    assert_eq!(Ladder::new(field.clone()).next_in_need(), None);
    field.extend([Contender::new(300.0, 60.0), Contender::new(1700.0, 100.0)]);
    for seed in 0..50 {
        let mut ladder = Ladder::new(field.clone());
        assert_eq!(ladder.next_in_need(), Some(41));
        let opponent = ladder.opponents_of(41, 1, &mut StdRng::seed_from_u64(seed))[0];
        assert!((field[opponent].rating - 1700.0).abs() <= 250.0);
        assert_eq!([ladder.next_in_need(), ladder.next_in_need()], [Some(40), None]);
    }
}

#[test]
fn one_in_a_crowd_goes_before_a_lone_leader_unless_the_leader_is_far_less_certain() {
    for (leaders_margin, is_leader_first) in [(60.0, false), (120.0, true)] {
        let mut field = vec![Contender::new(1500.0, 50.0); 30];
        field.push(Contender::new(2400.0, leaders_margin));
        assert_eq!(Ladder::new(field).next_in_need() == Some(30), is_leader_first);
    }
}

#[test]
fn a_slow_bot_gets_no_more_than_its_share_of_the_time() {
    let mut rng = StdRng::seed_from_u64(1);
    let mut games = [1.0_f64; 10];
    let mut seconds_with_the_slow_one = 0.0;
    let mut seconds = 0.0;
    for _ in 0..3000 {
        let contender = |index: usize| {
            let mut contender = Contender::new(1500.0, 700.0 / games[index].sqrt());
            contender.seconds_a_game = Some(if index == 0 { 50.0 } else { 1.0 });
            contender
        };
        let mut ladder = Ladder::new((0..10).map(contender).collect());
        let first = ladder.next_in_need().unwrap();
        let pair = [first, ladder.opponents_of(first, 1, &mut rng)[0]];
        pair.into_iter().for_each(|player| games[player] += 1.0);
        let length = if pair.contains(&0) { 50.0 } else { 1.0 };
        seconds += length;
        seconds_with_the_slow_one += if pair.contains(&0) { length } else { 0.0 };
    }
    // Each of ten is in a fifth of all games.
    assert!((0.1..0.25).contains(&(seconds_with_the_slow_one / seconds)), "{games:?}");
}
