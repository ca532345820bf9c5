//! The hard house at a Yahtzee table, where it plays for first place.

#![allow(clippy::unwrap_used, reason = "a panic is how a test's helper fails")]

use std::collections::HashMap;
use std::time::Duration;

use parlor_engine::{House, Level, Outlook};
use parlor_rules::games::yahtzee::{Dice, Move, Row, Yahtzee};
use parlor_rules::{Game, Position, Ruleset, Seat, Turn};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

fn choice(level: Level, position: &Position) -> String {
    House::new(level, position.ply() as u64)
        .choose(position, Duration::from_secs(1))
        .expect("a move")
}

/// Each card's boxes, the throws left, and the dice that lie or are held.
type Key = (Vec<(u16, u32, u32, bool)>, u8, Vec<u8>);

/// Tries every move and every throw through the rules themselves, and shares nothing with the house.
#[derive(Default)]
struct Exhaustive(HashMap<Key, Vec<f64>>);

impl Exhaustive {
    /// Each seat's share of first place. `held` are the dice that are not in the air.
    fn shares(&mut self, game: &Yahtzee, held: &[u8]) -> Vec<f64> {
        let seats = || (0..game.seats()).map(Seat);
        if game.turn() == Turn::Over {
            let winners = seats().filter(|&seat| game.rank(seat) == 1).count() as f64;
            return seats().map(|seat| f64::from(game.rank(seat) == 1) / winners).collect();
        }
        let cards = game.cards().iter();
        let cards =
            cards.map(|it| (it.filled(), it.total(), it.upper(), it.get(Row::Yahtzee) > Some(0)));
        let mut dice = held.to_vec();
        dice.sort_unstable();
        let key = (cards.collect(), game.rolls_left(), dice);
        if let Some(known) = self.0.get(&key) {
            return known.clone();
        }
        let mut moves = Vec::new();
        game.moves(&mut moves);
        let outcomes: Vec<Vec<f64>> =
            moves.into_iter().map(|next| self.after(game, next)).collect();
        let shares: Vec<f64> = match game.turn().seat() {
            Some(seat) => {
                let own = |shares: &&Vec<f64>| shares[seat.index()];
                outcomes.iter().max_by(|a, b| own(a).total_cmp(&own(b))).unwrap().clone()
            }
            None => {
                let sum = |seat: Seat| outcomes.iter().map(|it| it[seat.index()]).sum::<f64>();
                seats().map(|seat| sum(seat) / outcomes.len() as f64).collect()
            }
        };
        self.0.insert(key, shares.clone());
        shares
    }

    fn after(&mut self, game: &Yahtzee, next: Move) -> Vec<f64> {
        let held = match next {
            Move::Dice(dice) => dice.to_vec(),
            Move::Roll(thrown) => {
                let dice = game.dice().unwrap();
                (0..5).filter(|place| thrown >> place & 1 == 0).map(|place| dice[place]).collect()
            }
            Move::Score(_) => Vec::new(),
        };
        let mut game = *game;
        game.apply(next);
        self.shares(&game, &held)
    }
}

/// Plays until `turns` are left, if that finds a game that is still close.
fn close_ending(
    ruleset: Ruleset,
    seats: u8,
    turns: usize,
    dice: &mut Xoshiro256PlusPlus,
) -> Position {
    loop {
        let mut position = Position::new(ruleset, seats).unwrap();
        while position.turns_played() + turns < 13 * usize::from(seats) {
            if !position.play_chance(dice) {
                position.play(&choice(Level::Medium, &position)).unwrap();
            }
        }
        let totals = Outlook::of(&position).values;
        if totals.iter().all(|total| (total - totals[0]).abs() < 15.0) {
            return position;
        }
    }
}

#[test]
fn its_last_turns_are_as_good_as_trying_everything() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut decisions, mut costly_for_the_mean) = (0, 0);
    for (seats, turns, games) in [(2, 2, 12), (2, 3, 2), (3, 3, 2)] {
        for ruleset in [Ruleset::Yahtzee, Ruleset::YahtzeeJoker].into_iter().cycle().take(games) {
            let mut position = close_ending(ruleset, seats, turns, &mut dice);
            let mut exhaustive = Exhaustive::default();
            while position.result().is_none() {
                if position.play_chance(&mut dice) {
                    continue;
                }
                let game: Yahtzee = *position.game().unwrap();
                let mut share = |text: &str| {
                    exhaustive.after(&game, game.parse(text).unwrap())[game.thrower().index()]
                };
                let best = position.legal().iter().map(|text| share(text)).fold(0.0, f64::max);
                let chosen = choice(Level::Hard, &position);
                assert!(share(&chosen) > best - 1e-8, "{chosen} after {:?}", position.moves());
                decisions += 1;
                costly_for_the_mean +=
                    u32::from(share(&Outlook::of(&position).best.unwrap()) < best - 1e-6);
                position.play(&chosen).unwrap();
            }
        }
    }
    // Otherwise a player who looks only at their own card would pass too.
    assert!(costly_for_the_mean >= 3, "{costly_for_the_mean} of {decisions}");
}

/// Everyone has filled all but `open`, and the first seat has thrown `dice`. The others all have the
/// same total, which is `lead` below that of the first seat.
fn with_a_lead(seats: u8, open: &[Row], lead: i32, dice: Dice) -> Position {
    // Each of these can score its points or be struck out.
    let swings = [
        (Row::SmallStraight, 30, "1,2,3,4,4"),
        (Row::LargeStraight, 40, "1,2,3,4,5"),
        (Row::FourOfAKind, 20, "4,4,4,4,4"),
    ];
    let mut position = Position::new(Ruleset::Yahtzee, seats).unwrap();
    let mut owed = lead.abs();
    for row in Row::ALL.into_iter().rev().filter(|row| !open.contains(row)) {
        let swing = swings.iter().find(|swing| swing.0 == row && swing.1 <= owed);
        owed -= swing.map_or(0, |swing| swing.1);
        for seat in 0..seats {
            let faces =
                swing.filter(|_| (seat == 0) == (lead > 0)).map_or("1,2,2,5,6", |swing| swing.2);
            position.play(&format!("dice {faces}")).unwrap();
            position.play(&format!("score {row}")).unwrap();
        }
    }
    assert_eq!(owed, 0);
    position.play(&Move::Dice(dice).to_string()).unwrap();
    position
}

#[test]
fn before_the_last_rounds_it_is_safe_when_ahead_and_bold_when_behind() {
    let open = [Row::FullHouse, Row::Yahtzee, Row::Chance];
    for seats in [2, 4] {
        // Three of a kind could become a Yahtzee, at the price of a sure full house.
        let full_house =
            |lead| choice(Level::Hard, &with_a_lead(seats, &open, lead, [1, 1, 1, 6, 6]));
        assert_eq!([full_house(0), full_house(-90)], ["score full-house", "roll 3,4"]);
        // High dice are best for the mean, but a full house would leave the others no hope.
        let ahead = with_a_lead(seats, &open, 70, [1, 1, 2, 5, 6]);
        assert_eq!(Outlook::of(&ahead).best.unwrap(), "roll 0,1,2");
        assert_eq!(choice(Level::Hard, &ahead), "roll 2,3,4");
    }
}
