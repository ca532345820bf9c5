//! A game's end, as it is handed to whatever follows from it.

use std::collections::HashSet;
use std::sync::Arc;

use futures_util::future::BoxFuture;
use parlor_api::{GameId, Remark};
use parlor_contest::Series;
use parlor_rules::{GameResult, RulesError, Seat};

use super::config::MatchConfig;
use super::queries::NewGame;
use super::remark;
use super::state::GameState;
use crate::store::{self, Db};
use crate::time::Timestamp;

/// What follows from a game's end: tallies, ratings, the next game.
pub(crate) trait Sequel: Send + Sync {
    /// The game that comes next in the match, if any does.
    fn next_game(&self, ending: &Ending) -> Result<Option<GameState>, RulesError>;

    /// Writes it all, in the transaction that holds these games' last events. Returns those of the
    /// games that turn out to be repeats.
    fn write<'a>(
        &'a self,
        db: &'a mut Db,
        endings: &'a [&'a Ending],
    ) -> BoxFuture<'a, store::Result<HashSet<GameId>>>;
}

pub(crate) struct Ending {
    pub(crate) game: GameId,
    pub(crate) config: Arc<MatchConfig>,
    pub(crate) result: GameResult,
    pub(crate) at: Timestamp,
    /// By the host, so it counts for nobody.
    pub(crate) is_called_off: bool,
    pub(crate) remark: Option<Remark>,
    /// Of a rated game between bots: what it would share with a repeat.
    pub(crate) fingerprint: Option<String>,
    /// The match's tally, with this game.
    pub(crate) series: Series,
    pub(crate) sides: Vec<SideResult>,
    /// Whether the rules ended a game that has points.
    pub(crate) has_scores: bool,
    /// What [`Sequel::next_game`] chose.
    pub(crate) next: Option<NewGame>,
}

pub(crate) struct SideResult {
    pub(crate) rank: u8,
    /// None for a player who left, whose points the house made.
    pub(crate) score: Option<u32>,
    /// Whether the game goes on this player's record.
    pub(crate) counts: bool,
    pub(crate) has_withdrawn: bool,
}

impl Ending {
    /// None unless the game is over.
    pub(super) fn of(game: &GameState, at: Timestamp) -> Option<Ending> {
        let result = game.referee.result()?;
        let position = game.position();
        let scores = position.result().and_then(|_| position.scores());
        let score = |seat: Seat| {
            let scores = scores.as_ref().filter(|_| !game.referee.has_left(seat))?;
            scores.get(seat.index()).copied()
        };
        let side_result = |side| {
            let seat = game.seat_of_side(side)?;
            Some(SideResult {
                rank: *result.ranks.get(seat.index())?,
                score: score(seat),
                counts: remark::counts_for(game, seat),
                has_withdrawn: game.seat(seat).has_withdrawn,
            })
        };
        Some(Ending {
            game: game.id.clone(),
            config: game.config.clone(),
            result: result.clone(),
            at,
            is_called_off: game.is_called_off,
            remark: game.remark,
            fingerprint: remark::fingerprint(game),
            series: game.tally(),
            sides: (0..game.seats.len()).map(side_result).collect::<Option<_>>()?,
            has_scores: scores.is_some(),
            next: None,
        })
    }
}
