//! The house's moves, for itself or for a player.

use std::time::Duration;

use parlor_contest::quiet_move;
use parlor_engine::Level;
use parlor_rules::Seat;

use super::Games;
use super::event::Event;
use super::locked::LockedGame;
use crate::problem::Result;

impl Games {
    /// Searches without holding the game, and moves if the turn is still the house's.
    pub(super) async fn move_for(&self, mut game: LockedGame<'_>, seat: Seat) -> Result<()> {
        if game.cached.is_searching {
            return Ok(());
        }
        game.cached.is_searching = true;
        let id = game.id.clone();
        let position = game.position().clone();
        let moves = position.moves().to_vec();
        let own_level = game.player(seat).house;
        let move_time = Duration::from_millis(game.config.settings.bot_move_time_ms);
        // Such a move only puts a position to the other player, and must leave them one.
        let question = match game.referee.awaits_an_answer() {
            true => quiet_move(&position, &mut rand::rng()),
            false => None,
        };
        drop(game);

        let level = own_level.unwrap_or(Level::Hard);
        let choice = match question {
            Some(text) => Some(text),
            None => self.services.search.choose_move(id.clone(), position, level, move_time).await,
        };

        let mut game = self.lock_cached(&id).await?;
        game.cached.is_searching = false;
        // After an undo, the same ply may be another position.
        let is_wanted =
            !game.is_over() && game.position().moves() == moves && game.is_played_by_house(seat);
        let Some(text) = choice.filter(|_| is_wanted) else {
            game.ensure_alarm();
            return Ok(());
        };
        let event = game
            .event_for(&text, if own_level.is_some() { Event::Move } else { Event::Automatic })?;
        self.services.health.attend(game.commit(event)).await.map(drop)
    }
}
