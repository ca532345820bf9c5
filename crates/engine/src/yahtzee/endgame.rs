//! Exact shares of first place in a game's last turns, when everyone plays for their own share.

use std::array::from_fn;
use std::collections::HashMap;
use std::hint::select_unpredictable;

use super::card::{EARNS_EXTRAS, FULL_CARD, Progress, THRESHOLD};
use super::hands::{HOLDS, Values};
use super::turn::score_hands;

/// A finished card that cannot come first, and also an empty seat.
const BEATEN: Progress = Progress { filled: FULL_CARD, stage: 0, total: i16::MIN };

/// For a table of up to `N`. The seat whose move is being chosen comes first, and the others follow
/// in their order of play.
pub(super) struct Endgame<const N: usize> {
    jokers: bool,
    cards: [Progress; N],
    /// By the seat to play and the cards.
    solved: HashMap<(usize, [Progress; N]), [f64; N]>,
}

impl<const N: usize> Endgame<N> {
    /// At a table of three or more, it must be the last round.
    pub(super) fn new(cards: &[Progress], jokers: bool) -> Endgame<N> {
        let cards = from_fn(|seat| cards.get(seat).copied().unwrap_or(BEATEN));
        Endgame { jokers, cards, solved: HashMap::new() }
    }

    /// The first seat's share, if its turn ends with this card.
    pub(super) fn share_after(&mut self, card: Progress) -> f64 {
        self.after_turn(self.cards, 0, card)[0]
    }

    fn after_turn(&mut self, mut cards: [Progress; N], seat: usize, card: Progress) -> [f64; N] {
        cards[seat] = card;
        let next = (seat + 1) % N;
        if cards[next].is_finished() {
            return final_shares(cards);
        }
        let key = (next, simplified(cards));
        if let Some(&shares) = self.solved.get(&key) {
            return shares;
        }
        let shares = self.play_turn(key.1, next);
        self.solved.insert(key, shares);
        shares
    }

    fn play_turn(&mut self, cards: [Progress; N], seat: usize) -> [f64; N] {
        let better = |a: [f64; N], b: [f64; N]| select_unpredictable(b[seat] > a[seat], b, a);
        let (mut values, jokers) = (Values::new(), self.jokers);
        let worth = |card| self.after_turn(cards, seat, card);
        score_hands(cards[seat], jokers, &mut values, worth, better);
        HOLDS.play_turn(&mut values, better)
    }
}

/// Those with the highest total share first place equally.
fn final_shares<const N: usize>(cards: [Progress; N]) -> [f64; N] {
    let highest = cards.iter().map(|card| card.total).max();
    let is_first = |card: &Progress| Some(card.total) == highest;
    let share = 1.0 / cards.iter().filter(|card| is_first(card)).count() as f64;
    cards.map(|card| if is_first(&card) { share } else { 0.0 })
}

/// Drops all that changes the share of neither the first seat nor one that is still to play, so that
/// many positions are solved as one.
fn simplified<const N: usize>(mut cards: [Progress; N]) -> [Progress; N] {
    let highest = cards.iter().map(|card| card.total).max().unwrap_or(0);
    for card in &mut cards {
        if card.is_finished() {
            let is_beaten = card.total < highest;
            *card = if is_beaten { BEATEN } else { Progress { total: 0, ..BEATEN } };
            continue;
        }
        card.total -= highest;
        let upper_rows = card.open_rows().filter(|row| row.is_upper());
        let in_reach: usize = upper_rows.map(|row| 5 * (row as usize + 1)).sum();
        let upper = usize::from(card.stage) % EARNS_EXTRAS;
        // A bonus that is out of reach is as settled as one that is won.
        if upper + in_reach < THRESHOLD {
            card.stage += (THRESHOLD - upper) as u8;
        }
    }
    // It matters how many of the others have finished in the lead, but not which.
    let leaders = cards[1..].iter().filter(|card| card.is_finished() && **card != BEATEN).count();
    for (place, card) in cards[1..].iter_mut().filter(|card| card.is_finished()).enumerate() {
        card.total = if place < leaders { 0 } else { BEATEN.total };
    }
    cards
}
