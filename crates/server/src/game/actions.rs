//! What players and hosts do to a game.

use std::sync::Arc;

use parlor_api::{Autoplay, GameId, NewForfeit, PlayerId};
use parlor_rules::{Reason, Seat};

use super::table::{self, Open};
use super::{Event, Play};
use crate::app::App;
use crate::problem::{Result, refuse};
use crate::text;

const LONGEST_DETAIL: usize = 500;
/// Bounds a game's length, since asking the house to play adds events without moving.
const MOST_EVENTS_BESIDE_MOVES: usize = 1000;

/// Commits the event that `decide` chooses, if any, and decides again if another came first.
/// A cached game is never trusted for a refusal.
pub(super) async fn act<'a>(
    app: &'a Arc<App>,
    game: &GameId,
    decide: impl Fn(&Play) -> Result<Option<Event>>,
) -> Result<Open<'a>> {
    loop {
        let mut open = table::open_cached(app, game).await?;
        let mut decision = decide(&open);
        if !matches!(decision, Ok(Some(_))) && open.refresh().await? {
            decision = decide(&open);
        }
        let Some(event) = decision? else { return Ok(open) };
        if let Some(open) = open.commit(event).await? {
            return Ok(open);
        }
    }
}

pub(crate) fn seat(play: &Play, player: &PlayerId) -> Result<Seat> {
    let Some(seat) = play.seat_of(player) else {
        refuse!(NotAPlayer, "You have no seat in this game. You can only watch it.");
    };
    Ok(seat)
}

pub(crate) async fn play<'a>(
    app: &'a Arc<App>,
    game: &GameId,
    player: &PlayerId,
    ply: usize,
    text: &str,
) -> Result<Open<'a>> {
    act(app, game, |play| {
        let (seat, position) = (seat(play, player)?, play.position());
        let was_theirs = position.mover(ply).is_some_and(|mover| play.player(mover).id == *player);
        if was_theirs && position.canonical(text).as_ref() == position.moves().get(ply) {
            return Ok(None);
        }
        if play.is_over() || play.referee.has_left(seat) {
            refuse!(StaleMove, "This game is over for you. Read it again for its result.");
        }
        if ply != position.ply() {
            refuse!(StaleMove, "The game is at ply {}, not {ply}. Read it again.", position.ply());
        }
        if play.referee.mover() != Some(seat) {
            refuse!(NotYourTurn, "It is not your turn. Wait for the other move.");
        }
        Ok(Some(Event::Move(play.entries_for(text)?)))
    })
    .await
}

pub(crate) async fn forfeit<'a>(
    app: &'a Arc<App>,
    game: &GameId,
    player: &PlayerId,
    forfeit: NewForfeit,
) -> Result<Open<'a>> {
    let (reason, detail) =
        (forfeit.reason, text::excerpt(&forfeit.detail.unwrap_or_default(), LONGEST_DETAIL));
    if !matches!(reason, Reason::Resign | Reason::Illegal | Reason::Crash) {
        refuse!(Invalid, "The reason must be resign, illegal or crash.");
    }
    act(app, game, |play| {
        let seat = seat(play, player)?;
        if play.forfeits.iter().any(|forfeit| play.player(forfeit.seat).id == *player) {
            return Ok(None);
        }
        if play.is_over() {
            refuse!(StaleMove, "This game is already over. Read it again for its result.");
        }
        Ok(Some(Event::Forfeit { seat, reason, detail: detail.clone() }))
    })
    .await
}

pub(crate) async fn autoplay<'a>(
    app: &'a Arc<App>,
    game: &GameId,
    player: &PlayerId,
    mode: Autoplay,
) -> Result<Open<'a>> {
    act(app, game, |play| {
        let seat = seat(play, player)?;
        if !play.terms.is_assisted() {
            refuse!(Forbidden, "Tournaments and rated games have no automatic moves.");
        }
        if play.version as usize > play.position().ply() + MOST_EVENTS_BESIDE_MOVES {
            refuse!(
                Conflict,
                "Automatic play has been switched too often in this game. Make your move."
            );
        }
        let is_change = !play.is_over() && play.seats[seat.index()].autoplay != mode;
        Ok(is_change.then_some(Event::Autoplay { seat, mode }))
    })
    .await
}

/// Takes a player out of a match, or with none calls it off, in whichever game it has reached.
pub(crate) async fn interrupt(
    app: &Arc<App>,
    mut game: GameId,
    player: Option<&PlayerId>,
) -> Result<()> {
    loop {
        let open = act(app, &game, |play| {
            let event = match player {
                Some(player) => play
                    .seat_of(player)
                    .filter(|seat| !play.seats[seat.index()].has_withdrawn)
                    .map(Event::Withdraw),
                None => Some(Event::CallOff),
            };
            Ok(event.filter(|_| !play.is_over()))
        });
        let Some(next) = open.await?.next.clone() else { return Ok(()) };
        game = next;
    }
}
