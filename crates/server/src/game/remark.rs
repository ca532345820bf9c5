//! Which games count, and for whom. Everything here is a pure function.

use parlor_api::{Kind, Leaving, Remark};
use parlor_rules::{Reason, Seat};

use super::state::GameState;
use crate::ids;

impl GameState {
    /// All that the game itself can tell. Whether it is struck or a repeat is found out later.
    pub(super) fn work_out_remark(&self) -> Option<Remark> {
        if self.is_called_off {
            return Some(Remark::CalledOff);
        }
        if self.failure().is_some() {
            return Some(Remark::Broken);
        }
        if self.is_a_no_show() {
            return Some(Remark::NoShow);
        }
        let taking_part = || self.all_seats().filter(|&seat| takes_part(self, seat)).count();
        if self.is_over() && taking_part() < self.seats.len().min(2) {
            let is_by_removal = self.all_seats().any(|seat| was_put_out(self, seat));
            return Some(if is_by_removal { Remark::Removed } else { Remark::Unplayed });
        }
        if !self.config.settings.opening.is_empty() || self.undone_at.is_some() {
            return Some(Remark::Practice);
        }
        self.config.shares_an_owner.then_some(Remark::SameOwner)
    }
}

/// Whether a finished game goes on this player's record.
pub(super) fn counts_for(game: &GameState, seat: Seat) -> bool {
    matches!(game.remark, None | Some(Remark::SameOwner)) && takes_part(game, seat)
}

/// A host can start a game with anyone in the lobby, so only a move shows that they agreed to it.
/// Whoever has entered a tournament has agreed to all of its games.
fn takes_part(game: &GameState, seat: Seat) -> bool {
    if was_put_out(game, seat) {
        return false;
    }
    let player = game.player(seat);
    let has_failed_to_move = player.kind == Kind::Bot
        && game.forfeits.iter().any(|forfeit| {
            forfeit.seat == seat && matches!(forfeit.reason, Reason::Crash | Reason::Illegal)
        });
    game.config.is_in_a_tournament()
        || player.house.is_some()
        || game.referee.has_moved(seat)
        || has_failed_to_move
}

/// In a casual game the host may be the opponent, and must not gain a win by removing them.
fn was_put_out(game: &GameState, seat: Seat) -> bool {
    game.config.is_assisted()
        && game.forfeits.iter().any(|forfeit| {
            forfeit.seat == seat
                && matches!(forfeit.leaving, Some(Leaving::Removed | Leaving::Banned))
        })
}

/// What a finished rated game between bots shares with its repeats, and with no other game.
pub(super) fn fingerprint(game: &GameState) -> Option<String> {
    /// 128 bits.
    const DIGITS: usize = 32;

    if !game.config.is_rated() || game.config.has_a_person() {
        return None;
    }
    let players: Vec<_> = game.all_seats().map(|seat| &game.player(seat).id).collect();
    let ranks = &game.referee.result()?.ranks;
    let whole = (game.config.ruleset, players, game.position().moves(), ranks);
    let mut hash = ids::hash(&serde_json::to_string(&whole).ok()?);
    hash.truncate(DIGITS);
    Some(hash)
}
