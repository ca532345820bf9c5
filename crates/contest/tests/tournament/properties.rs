use std::collections::HashSet;

use parlor_contest::{Bracket, Format};

use crate::run::{Run, losses, meetings};

/// Every size from 2 to 64 and the two largest, with no, few and many withdrawals.
fn runs(format: Format) -> impl Iterator<Item = Run> {
    let small = (2..=64).flat_map(|players| [0.0, 0.02, 0.15].map(|leaving| (players, leaving)));
    let large = [(255, 0.0), (256, 0.02)];
    let seeds = if format == Format::RoundRobin { 1 } else { 4 };
    small.chain(large).flat_map(move |(players, leaving)| {
        let seeds = (0..seeds).map(move |seed| 1000 * players as u64 + seed);
        seeds.map(move |seed| Run::random(format, players, seed, leaving))
    })
}

#[test]
fn every_format_ends_and_seats_each_present_player_at_most_once_a_round() {
    for run in Format::ALL.iter().flat_map(|&format| runs(format)) {
        let mut last = 0;
        for round in &run.rounds {
            let mut seated = HashSet::new();
            for player in round.pairings.iter().flat_map(|pairing| pairing.players) {
                assert!(seated.insert(player), "{player} plays twice in {:?}", run.tournament);
                assert!(player < run.tournament.players() && !round.withdrawn.contains(&player));
            }
            let number = round.pairings[0].round;
            assert!(number > last && round.pairings.iter().all(|pairing| pairing.round == number));
            last = number;
        }
    }
}

#[test]
fn the_estimates_are_exact_when_nobody_withdraws() {
    for run in Format::ALL.iter().flat_map(|&format| runs(format)) {
        if run.withdrawn.is_empty() {
            let finals = run.history.iter().filter(|p| p.pairing.bracket == Some(Bracket::Final));
            let again = finals.count().saturating_sub(1);
            assert_eq!(run.rounds.len() - again, run.tournament.expected_rounds() as usize);
            assert_eq!(run.history.len() - again, run.tournament.expected_matches() as usize);
        }
    }
}

#[test]
fn standings_list_everyone_once_and_ignore_the_order_of_results() {
    for run in Format::ALL.iter().flat_map(|&format| runs(format)) {
        let table = run.tournament.standings(&run.history, &run.withdrawn);
        let listed: HashSet<usize> = table.iter().map(|line| line.player).collect();
        assert_eq!([listed.len(), table.len()], [run.tournament.players(); 2]);
        assert!(table.is_sorted_by_key(|line| (line.rank, line.player)));
        assert!(table.is_sorted_by_key(|line| line.withdrawn));
        assert!(
            table.iter().all(|line| line.tie_breaks.len() == run.tournament.tie_breaks().len())
        );
        let results: u32 = table.iter().map(|line| line.wins + line.draws + line.losses).sum();
        assert_eq!(results as usize, 2 * run.history.len());

        let reversed: Vec<_> = run.history.iter().rev().copied().collect();
        assert_eq!(run.tournament.standings(&reversed, &run.withdrawn), table);
    }
}

#[test]
fn in_a_round_robin_every_pair_meets_once() {
    for run in runs(Format::RoundRobin) {
        let mut met = HashSet::new();
        for [one, other] in run.history.iter().map(|played| played.pairing.players) {
            assert!(met.insert([one.min(other), one.max(other)]));
        }
        let stayed = run.present(&run.withdrawn);
        for (index, &one) in stayed.iter().enumerate() {
            assert!(stayed[index + 1..].iter().all(|&other| met.contains(&[one, other])));
        }
        for line in run.tournament.standings(&run.history, &run.withdrawn) {
            let scored = line.wins + line.draws + line.losses + line.byes;
            assert!(line.withdrawn || scored as usize == run.tournament.players() - 1);
        }
    }
}

#[test]
fn a_round_robin_follows_its_schedule_and_shares_the_first_move() {
    for run in runs(Format::RoundRobin).filter(|run| run.withdrawn.is_empty()) {
        let pairings: Vec<_> = run.history.iter().map(|played| played.pairing).collect();
        assert_eq!(run.tournament.upcoming(0, &[]), pairings);
        assert_eq!(run.tournament.upcoming(1, &[]), pairings[run.rounds[0].pairings.len()..]);
        let mut balance = vec![0_i32; run.tournament.players()];
        for pairing in pairings {
            balance[pairing.players[0]] += 1;
            balance[pairing.players[1]] -= 1;
        }
        assert!(balance.iter().all(|surplus| surplus.abs() <= 1), "{balance:?}");
    }
}

#[test]
fn in_elimination_nobody_leaves_with_fewer_than_two_losses() {
    for run in runs(Format::DoubleElimination) {
        let table = run.tournament.standings(&run.history, &run.withdrawn);
        for line in &table {
            let lost = losses(&run.history, line.player);
            assert!(lost <= 2 && line.eliminated == (lost == 2));
            assert!(line.eliminated || line.withdrawn || line.player == table[0].player);
        }
        if run.withdrawn.is_empty() {
            let last = run.history.last().unwrap().pairing.players;
            assert!(!table[0].eliminated && table[..2].iter().all(|l| last.contains(&l.player)));
            assert_eq!([table[0].rank, table[1].rank], [1, 2]);
        }
    }
}

#[test]
fn the_brackets_meet_only_in_the_final() {
    for run in runs(Format::DoubleElimination) {
        for round in &run.rounds {
            let lost = |player| losses(run.before(round), player);
            let left = run.present(&round.withdrawn).into_iter().filter(|&p| lost(p) < 2).count();
            for pairing in &round.pairings {
                match pairing.bracket.unwrap() {
                    Bracket::Winners => assert_eq!(pairing.players.map(lost), [0, 0]),
                    Bracket::Losers => assert_eq!(pairing.players.map(lost), [1, 1]),
                    Bracket::Final => assert_eq!(left, 2),
                }
            }
        }
    }
}

#[test]
fn a_bye_goes_to_a_player_who_has_had_the_fewest() {
    for run in [Format::Swiss, Format::DoubleElimination].into_iter().flat_map(runs) {
        let eliminates = run.tournament.format().needs_winner();
        let mut byes = vec![0; run.tournament.players()];
        for round in &run.rounds {
            let bracket = |player| if eliminates { losses(run.before(round), player) } else { 0 };
            let plays = |player: &usize| round.pairings.iter().any(|p| p.players.contains(player));
            for lost in 0..2 {
                let mut field = run.present(&round.withdrawn);
                field.retain(|&player| bracket(player) == lost);
                let resting: Vec<usize> = field.iter().copied().filter(|p| !plays(p)).collect();
                assert!(resting.len() <= 1);
                if let [player] = resting[..]
                    && field.len() > 1
                {
                    assert!(field.iter().all(|&other| byes[other] >= byes[player]));
                    byes[player] += 1;
                }
            }
        }
        for line in run.tournament.standings(&run.history, &run.withdrawn) {
            assert!(line.withdrawn || line.byes == byes[line.player], "{line:?}");
        }
    }
}

/// The fewest rematches of any way to pair `field`, by trying them all.
fn fewest_rematches(field: &[usize], met: &dyn Fn(usize, usize) -> bool) -> usize {
    let Some((&first, others)) = field.split_first() else { return 0 };
    let against = |&opponent: &usize| {
        let rest: Vec<usize> = others.iter().copied().filter(|&p| p != opponent).collect();
        usize::from(met(first, opponent)) + fewest_rematches(&rest, met)
    };
    others.iter().map(against).min().unwrap_or(0)
}

#[test]
fn swiss_has_no_more_rematches_than_it_must() {
    let dwindling = (0..200).map(|seed| Run::random(Format::Swiss, 33, seed, 0.35));
    let mut forced = 0;
    for run in runs(Format::Swiss).chain(dwindling) {
        for round in &run.rounds {
            let met = |one, other| meetings(run.before(round), one, other) > 0;
            let rematches =
                round.pairings.iter().filter(|p| met(p.players[0], p.players[1])).count();
            if rematches > 0 {
                let field: Vec<usize> = round.pairings.iter().flat_map(|p| p.players).collect();
                assert!(field.len() <= 12 && !run.withdrawn.is_empty());
                assert_eq!(rematches, fewest_rematches(&field, &met));
                forced += 1;
            }
        }
    }
    assert!(forced > 0, "no run reached a forced rematch");
}
