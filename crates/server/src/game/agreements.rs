//! What a player can do short of moving or resigning: draws, calling off, claiming, undoing.

use parlor_api::{Absence, AbsenceRule, Action, Ending, GameId, Kind, PlayerId, Undo};
use parlor_rules::Seat;

use super::actions::{Decision, ensure_room, own_seat};
use super::event::Event;
use super::locked::LockedGame;
use super::state::GameState;
use super::{Games, absence};
use crate::problem::{Result, refuse};
use crate::time::{self, Timestamp};

impl Games {
    /// Offers a draw, or accepts the opponent's offer.
    pub(crate) async fn offer_draw(
        &self,
        id: &GameId,
        player: &PlayerId,
    ) -> Result<LockedGame<'_>> {
        self.act(id, |game| decide_draw(game, player)).await
    }

    /// Turns the opponent's offer down, or takes one's own back.
    pub(crate) async fn drop_draw_offer(
        &self,
        id: &GameId,
        player: &PlayerId,
    ) -> Result<LockedGame<'_>> {
        let decide = |game: &GameState| {
            own_seat(game, player)?;
            Ok(game
                .draw_offer
                .map_or(Decision::Nothing, |_| Decision::Commit(Event::DropDrawOffer)))
        };
        self.act(id, decide).await
    }

    /// Ends the match with no winner: before all have moved, or once the opponent has gone.
    pub(crate) async fn abort(&self, id: &GameId, player: &PlayerId) -> Result<LockedGame<'_>> {
        let gone = self.claimable_seats(id).await?;
        self.act(id, |game| decide_abort(game, player, gone)).await
    }

    /// Takes the win from an opponent who has gone.
    pub(crate) async fn claim(&self, id: &GameId, player: &PlayerId) -> Result<LockedGame<'_>> {
        let gone = self.claimable_seats(id).await?;
        self.act(id, |game| decide_claim(game, player, gone)).await
    }

    pub(crate) async fn undo(
        &self,
        id: &GameId,
        player: &PlayerId,
        undo: Undo,
    ) -> Result<LockedGame<'_>> {
        self.act(id, |game| decide_undo(game, player, undo.version)).await
    }

    pub(crate) async fn absences(&self, id: &GameId) -> Result<Vec<Absence>> {
        let game = self.lock_cached(id).await?;
        let lobby = game.config.lobby.clone();
        let is_awaited = |&seat: &Seat| {
            !game.is_over() && game.player(seat).house.is_none() && !game.referee.has_left(seat)
        };
        let about = |seat| (seat, game.player(seat).clone(), absence::rule(&game, seat));
        let awaited: Vec<_> = game.all_seats().filter(is_awaited).map(about).collect();
        // Anyone may ask, so no move waits for the rest.
        drop(game);

        let outages = self.services.health.outages();
        let mut absences = Vec::new();
        for (seat, player, rule) in awaited {
            let whereabouts = self.services.presence.of_player(&lobby, &player.id).await?;
            let now = Timestamp::now();
            if let Some(gone_at) = absence::gone_at(player.kind, whereabouts, &outages, now) {
                let wait_ms =
                    (rule != AbsenceRule::Clock).then(|| time::millis(gone_at.since(now)));
                absences.push(Absence { seat, rule, wait_ms });
            }
        }
        Ok(absences)
    }

    /// The seats that have been waited for long enough. Both of a pair may have.
    async fn claimable_seats(&self, id: &GameId) -> Result<[bool; 2]> {
        let mut is_gone = [false; 2];
        for absence in self.absences(id).await? {
            if let Some(is_gone) = is_gone.get_mut(absence.seat.index()) {
                *is_gone = absence.rule == AbsenceRule::Claim && absence.wait_ms == Some(0);
            }
        }
        Ok(is_gone)
    }
}

/// By seat. It is empty between bots, whose views are many and who use none of this.
pub(super) fn actions(game: &GameState) -> Vec<Vec<Action>> {
    if game.is_over() || !game.config.has_a_person() {
        return Vec::new();
    }
    let of_seat = |seat| {
        let allowed = [
            (Action::Draw, may_draw(game, seat)),
            (Action::CallOff, may_abort(game)),
            (Action::Undo, undo_target(game, seat).is_some()),
        ];
        let is_a_person = game.player(seat).kind == Kind::Human;
        allowed
            .into_iter()
            .filter(|&(_, may)| may && is_a_person)
            .map(|(action, _)| action)
            .collect()
    };
    game.all_seats().map(of_seat).collect()
}

fn is_a_pair_of_visitors(game: &GameState) -> bool {
    game.seats.len() == 2 && game.config.visitors().count() == 2
}

fn all_have_moved(game: &GameState) -> bool {
    game.all_seats().all(|seat| game.seat(seat).moved_at.is_some())
}

/// Once a turn, so that offers cannot be used to pester.
fn may_draw(game: &GameState, seat: Seat) -> bool {
    let may_offer = !game.seat(seat).has_offered_draw || game.draw_offer == Some(seat.other());
    is_a_pair_of_visitors(game) && all_have_moved(game) && game.forfeits.is_empty() && may_offer
}

/// Not after a match's first game, or it would be a way out of a match that is being lost.
fn may_abort(game: &GameState) -> bool {
    let is_untouched = game.number() == 1 && !all_have_moved(game) && game.forfeits.is_empty();
    is_untouched && !game.config.is_in_a_tournament()
}

/// The ply of the seat's last move, in a game in which it may be taken back.
fn undo_target(game: &GameState, seat: Seat) -> Option<usize> {
    // To undo a move is not to forget what it showed.
    if !game.config.offers_hints() || !game.forfeits.is_empty() || game.config.ruleset.is_hidden() {
        return None;
    }
    let position = game.position();
    (game.opening_plies..position.ply()).rfind(|&ply| position.mover(ply) == Some(seat))
}

fn ensure_in_play(game: &GameState) -> Result<()> {
    if game.is_over() {
        refuse!(StaleMove, "This game is already over. Read it again for its result.");
    }
    Ok(())
}

fn decide_draw(game: &GameState, player: &PlayerId) -> Result<Decision> {
    let seat = own_seat(game, player)?;
    if game.draw_offer == Some(seat) || matches!(game.ending, Some((Ending::AgreedDraw, _))) {
        return Ok(Decision::Nothing);
    }
    ensure_in_play(game)?;
    if !may_draw(game, seat) {
        refuse!(
            Conflict,
            "A draw can be offered to one opponent other than the house, after both have moved, and once a turn."
        );
    }
    Ok(Decision::Commit(match game.draw_offer {
        Some(_) => Event::AcceptDraw(seat),
        None => Event::OfferDraw(seat),
    }))
}

/// Whether the game waits for an opponent of this seat's who has gone.
fn is_deserted(game: &GameState, seat: Seat, is_gone: [bool; 2]) -> bool {
    let is_awaited = |mover: Seat| mover != seat && !game.is_played_by_house(mover);
    let has_gone = |mover: Seat| is_gone.get(mover.index()) == Some(&true);
    game.forfeits.is_empty()
        && game.referee.mover().is_some_and(|it| is_awaited(it) && has_gone(it))
}

fn decide_abort(game: &GameState, player: &PlayerId, is_gone: [bool; 2]) -> Result<Decision> {
    let seat = own_seat(game, player)?;
    if game.is_called_off {
        return Ok(Decision::Nothing);
    }
    ensure_in_play(game)?;
    let ending = if may_abort(game) {
        Ending::Aborted
    } else if is_deserted(game, seat, is_gone) {
        Ending::Deserted
    } else {
        refuse!(
            Conflict,
            "A game can be called off only before all have moved, or once your opponent has gone. You can resign."
        );
    };
    Ok(Decision::Commit(Event::Abort { seat, ending }))
}

fn decide_claim(game: &GameState, player: &PlayerId, is_gone: [bool; 2]) -> Result<Decision> {
    let seat = own_seat(game, player)?;
    if game.ending == Some((Ending::Claimed, seat)) {
        return Ok(Decision::Nothing);
    }
    ensure_in_play(game)?;
    if !is_deserted(game, seat, is_gone) {
        refuse!(
            Conflict,
            "A game with no clock can be claimed on your opponent's turn, once they have been gone for a minute."
        );
    }
    Ok(Decision::Commit(Event::Claim(seat)))
}

fn decide_undo(game: &GameState, player: &PlayerId, version: u32) -> Result<Decision> {
    let seat = own_seat(game, player)?;
    // The house may have answered since, but no other undo may have come in between.
    if game.undone_at.is_some_and(|undone_at| version <= undone_at) {
        return Ok(Decision::Nothing);
    }
    ensure_in_play(game)?;
    let Some(ply) = undo_target(game, seat) else {
        refuse!(
            Conflict,
            "Only a move of yours can be undone, in an unrated game against the house or solo."
        );
    };
    ensure_room(game)?;
    Ok(Decision::Commit(Event::Undo(ply)))
}
