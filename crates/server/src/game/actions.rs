//! What players and hosts do to a game.

use std::time::Instant;

use parlor_api::{Autoplay, GameId, Leaving, NewForfeit, PlayerId};
use parlor_rules::{Position, Reason, Seat};

use super::event::Event;
use super::locked::{Commit, LockedGame};
use super::state::GameState;
use super::{Games, total_clock, turnout};
use crate::health::Health;
use crate::presence::Whereabouts;
use crate::problem::{Result, refuse};
use crate::text;
use crate::time::Timestamp;

const LONGEST_DETAIL: usize = 500;
/// Bounds a game's length, since asking the house to play adds events without moving.
const MOST_EVENTS_BESIDE_MOVES: usize = 1000;

/// What a request comes to, unless it is refused.
pub(super) enum Decision {
    Commit(Event),
    /// It has been done already, or would change nothing.
    Nothing,
}

impl Games {
    /// Commits the event that `decide` chooses, if any, and decides again if another came first.
    pub(super) async fn act(
        &self,
        id: &GameId,
        decide: impl Fn(&GameState) -> Result<Decision>,
    ) -> Result<LockedGame<'_>> {
        loop {
            let mut game = self.lock_cached(id).await?;
            let mut decision = decide(&game);
            // A write checks itself, but a cached game is never trusted for any other answer.
            if !matches!(decision, Ok(Decision::Commit(_))) && !game.is_fresh() {
                game.refresh().await?;
                decision = decide(&game);
            }
            let Decision::Commit(event) = decision? else {
                return Ok(game);
            };
            if let Commit::Done(game) = game.commit(event).await? {
                return Ok(game);
            }
        }
    }

    /// Makes the player's move at this ply. Making the same one again changes nothing.
    pub(crate) async fn play(
        &self,
        id: &GameId,
        player: &PlayerId,
        ply: usize,
        text: &str,
    ) -> Result<LockedGame<'_>> {
        let arrived = Instant::now();
        let health = &self.services.health;
        let game = self.act(id, |game| decide_move(game, player, ply, text, health)).await?;
        self.services.metrics.move_seconds.observe(arrived.elapsed().as_secs_f64());
        Ok(game)
    }

    pub(crate) async fn forfeit(
        &self,
        id: &GameId,
        player: &PlayerId,
        forfeit: NewForfeit,
    ) -> Result<LockedGame<'_>> {
        let reason = forfeit.reason;
        if !matches!(reason, Reason::Resign | Reason::Illegal | Reason::Crash | Reason::Abandoned) {
            refuse!(Invalid, "The reason must be resign, illegal, crash or abandoned.");
        }
        let detail = text::excerpt(&forfeit.detail.unwrap_or_default(), LONGEST_DETAIL);
        let heir = {
            let game = self.lock_cached(id).await?;
            match game.seat_of(player) {
                Some(seat) => self.heirs_whereabouts(&game, seat).await?,
                None => Whereabouts::default(),
            }
        };
        self.act(id, |game| decide_forfeit(game, player, reason, &detail, heir)).await
    }

    pub(crate) async fn set_autoplay(
        &self,
        id: &GameId,
        player: &PlayerId,
        mode: Autoplay,
    ) -> Result<LockedGame<'_>> {
        if mode == Autoplay::Off {
            // Once for each seat of a shared screen.
            drop(self.act(id, |game| decide_autoplay(game, player, mode)).await?);
        }
        self.act(id, |game| decide_autoplay(game, player, mode)).await
    }

    /// The position in which the player may have a hint.
    pub(crate) async fn position_for_hint(
        &self,
        id: &GameId,
        player: &PlayerId,
    ) -> Result<Position> {
        let game = self.lock(id).await?;
        let seat = own_seat(&game, player)?;
        if !game.config.offers_hints() {
            refuse!(Forbidden, "Hints are only for unrated games against the house, or solo.");
        }
        if game.referee.mover() != Some(seat) {
            refuse!(NotYourTurn, "It is not your turn, so there is nothing to hint at.");
        }
        Ok(game.position().clone())
    }

    /// Takes a player out of a match, from this game of it on.
    pub(crate) async fn withdraw(
        &self,
        id: GameId,
        player: &PlayerId,
        leaving: Leaving,
    ) -> Result<()> {
        let decide = |game: &GameState| match game.seat_of(player) {
            Some(seat) if !game.seat(seat).has_withdrawn => {
                Decision::Commit(Event::Leave { seat, leaving })
            }
            _ => Decision::Nothing,
        };
        self.interrupt(id, decide).await
    }

    /// The same for all of its players at once, so that nobody wins.
    pub(crate) async fn withdraw_all(&self, id: GameId, leaving: Leaving) -> Result<()> {
        self.interrupt(id, |_| Decision::Commit(Event::AllLeave(leaving))).await
    }

    /// Ends a match with no winner, from this game of it on.
    pub(crate) async fn call_off(&self, id: GameId) -> Result<()> {
        self.interrupt(id, |_| Decision::Commit(Event::CallOff)).await
    }

    /// Acts on whichever game the match has reached.
    async fn interrupt(
        &self,
        mut id: GameId,
        decide: impl Fn(&GameState) -> Decision,
    ) -> Result<()> {
        let unless_over = |game: &GameState| match game.is_over() {
            true => Ok(Decision::Nothing),
            false => Ok(decide(game)),
        };
        loop {
            let next = self.act(&id, &unless_over).await?.next.clone();
            let Some(next) = next else {
                return Ok(());
            };
            id = next;
        }
    }
}

pub(super) fn own_seat(game: &GameState, player: &PlayerId) -> Result<Seat> {
    let Some(seat) = game.seat_of(player) else {
        refuse!(NotAPlayer, "You have no seat in this game. You can only watch it.");
    };
    Ok(seat)
}

fn decide_move(
    game: &GameState,
    player: &PlayerId,
    ply: usize,
    text: &str,
    health: &Health,
) -> Result<Decision> {
    let seat = own_seat(game, player)?;
    let position = game.position();
    let was_theirs = position.mover(ply).is_some_and(|mover| game.player(mover).id == *player);
    if was_theirs && position.canonical(text).as_ref() == position.moves().get(ply) {
        return Ok(Decision::Nothing);
    }
    if game.is_over() || game.referee.has_left(seat) {
        refuse!(StaleMove, "This game is over for you. Read it again for its result.");
    }
    if ply != position.ply() {
        refuse!(StaleMove, "The game is at ply {}, not {ply}. Read it again.", position.ply());
    }
    if game.referee.mover() != Some(seat) {
        refuse!(NotYourTurn, "It is not your turn. Wait for the other move.");
    }
    let event = game.event_for(text, |entries| match game.config.settings.total_time_ms {
        Some(_) => total_clock::timed(game, entries, &health.outages(), Timestamp::now()),
        None => Event::Move(entries),
    });
    Ok(Decision::Commit(event?))
}

fn decide_forfeit(
    game: &GameState,
    player: &PlayerId,
    reason: Reason,
    detail: &str,
    heir: Whereabouts,
) -> Result<Decision> {
    let seat = own_seat(game, player)?;
    if game.forfeits.iter().any(|forfeit| game.player(forfeit.seat).id == *player) {
        return Ok(Decision::Nothing);
    }
    if game.is_over() {
        refuse!(StaleMove, "This game is already over. Read it again for its result.");
    }
    Ok(Decision::Commit(turnout::forfeit(game, seat, reason, detail.to_owned(), heir)))
}

fn decide_autoplay(game: &GameState, player: &PlayerId, mode: Autoplay) -> Result<Decision> {
    let seat = own_seat(game, player)?;
    if !game.config.is_assisted() {
        refuse!(Forbidden, "Tournaments and rated games have no automatic moves.");
    }
    // At a shared screen both seats are theirs, and to take over is to take whichever the house has.
    let is_played =
        |&seat: &Seat| game.player(seat).id == *player && game.seat(seat).autoplay != Autoplay::Off;
    let seat = match mode {
        Autoplay::Off => game.all_seats().find(is_played).unwrap_or(seat),
        _ => seat,
    };
    if game.is_over() || game.seat(seat).autoplay == mode {
        return Ok(Decision::Nothing);
    }
    // Nobody is ever kept from taking their seat back.
    if mode != Autoplay::Off {
        ensure_room(game)?;
    }
    Ok(Decision::Commit(Event::Autoplay { seat, mode }))
}

pub(super) fn ensure_room(game: &GameState) -> Result<()> {
    if game.version as usize > game.position().ply() + MOST_EVENTS_BESIDE_MOVES {
        refuse!(Conflict, "That has been asked for too often in this game. Make your move.");
    }
    Ok(())
}
