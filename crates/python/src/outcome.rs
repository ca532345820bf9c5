//! What the end of a game is worth to each seat.

use parlor_rules::{Game, Seat};

/// From 1 for beating all the others to -1 for losing to them all. Alone, a seat gets its points.
pub(crate) fn reward(finished: &impl Game, seat: Seat) -> f64 {
    let others = finished.seats() - 1;
    if others == 0 {
        return finished.points(seat).unwrap_or(0.0);
    }
    let own = finished.rank(seat);
    let against = |other| f64::from(finished.rank(other).cmp(&own) as i8);
    seats(finished).map(against).sum::<f64>() / f64::from(others)
}

pub(crate) fn rewards(finished: &impl Game) -> Vec<f64> {
    seats(finished).map(|seat| reward(finished, seat)).collect()
}

pub(crate) fn seats(game: &impl Game) -> impl Iterator<Item = Seat> {
    (0..game.seats()).map(Seat)
}
