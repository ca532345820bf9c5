//! A clock for the whole game, with an increment. Everything here is a pure function.

use parlor_api::Forfeit;
use parlor_rules::Reason;

use super::event::Event;
use super::state::GameState;
use super::verdict;
use crate::health::Outages;
use crate::time::Timestamp;

/// A budget is this share of what is left, which therefore never runs out.
const MOVES_TO_PLAN_FOR: u64 = 20;

/// What a player can spend on every move, and never lose on time.
pub(super) fn budget(bank_ms: u64, increment_ms: u64) -> u64 {
    // The increment comes only after the move, so it cannot all be spent from a small bank.
    (bank_ms / MOVES_TO_PLAN_FOR + increment_ms).min(bank_ms / 2).max(1)
}

/// The event for the mover's own move. It holds what they have left, since the gaps in service that
/// this depends on are not kept.
pub(super) fn timed(
    game: &GameState,
    entries: Vec<String>,
    outages: &Outages,
    now: Timestamp,
) -> Event {
    let Some(bank) = game.referee.mover().and_then(|seat| game.bank_ms(seat)) else {
        return Event::Move(entries);
    };
    // Neither the grace nor any time given back is charged, and neither can be saved up.
    let until_the_flag = verdict::clock(game, outages)
        .map_or(bank, |clock| u64::try_from(clock.falls_at() - now.millis()).unwrap_or(0));
    let left_ms = bank.min(until_the_flag).saturating_add(game.config.settings.increment_ms);
    Event::TimedMove { entries, left_ms }
}

/// By seat.
pub(super) fn time_left(game: &GameState, outages: &Outages, now: Timestamp) -> Option<Vec<u64>> {
    let left = |seat| {
        let bank = game.bank_ms(seat)?;
        let has_run_out =
            |forfeit: &Forfeit| forfeit.seat == seat && forfeit.reason == Reason::Time;
        if game.forfeits.iter().any(has_run_out) {
            return Some(0);
        }
        let running = verdict::clock(game, outages).filter(|_| game.referee.mover() == Some(seat));
        Some(running.map_or(bank, |clock| bank.min(clock.remaining_ms(now.millis()))))
    };
    game.all_seats().map(left).collect()
}

#[cfg(test)]
mod tests {
    use super::budget;

    #[test]
    fn spending_the_whole_budget_on_every_move_leaves_time() {
        for (total, increment) in [(1_000, 0), (180_000, 2_000), (600_000, 0), (1_000, 60_000)] {
            let mut bank: u64 = total;
            // Longer than any game.
            for _ in 0..41 {
                let spent = budget(bank, increment);
                assert!(spent < bank, "{spent} of {bank}, from {total}+{increment}");
                bank = bank - spent + increment;
            }
        }
        assert_eq!(budget(180_000, 2_000), 11_000);
    }
}
