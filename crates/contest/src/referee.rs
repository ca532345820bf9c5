use parlor_rules::{
    Audience, GameResult, Position, PositionView, Reason, Record, RulesError, Seat, Turn,
};

/// Judges one game, whether it is played locally or on a server.
#[derive(Clone, Debug)]
pub struct Referee {
    position: Position,
    /// In order of leaving.
    left: Vec<Seat>,
    automatic: Vec<usize>,
    /// A bit for each seat that has made a move of its own.
    moved: u64,
    /// Why the last seat's opponent forfeited, while that seat has yet to answer.
    awaited_win: Option<Reason>,
    result: Option<GameResult>,
}

/// Why a referee did not take a move.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The game has a result.
    #[error("the game is over")]
    Over,
    /// The seat is not the one to move.
    #[error("it is not this seat's turn")]
    OutOfTurn,
    /// The rules forbid the move.
    #[error(transparent)]
    Illegal(#[from] RulesError),
}

impl Referee {
    /// A referee for a game that goes on from `position`.
    pub fn new(position: Position) -> Self {
        Self {
            result: position.result(),
            position,
            left: Vec::new(),
            automatic: Vec::new(),
            moved: 0,
            awaited_win: None,
        }
    }

    /// The game so far. It knows nothing of forfeits.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How the game ended, by the rules or otherwise; `None` while it is in play.
    pub fn result(&self) -> Option<&GameResult> {
        self.result.as_ref()
    }

    /// As the position's, but over after a forfeit too.
    pub fn turn(&self) -> Turn {
        if self.result.is_some() { Turn::Over } else { self.position.turn() }
    }

    /// The seat that is to move, if any.
    pub fn mover(&self) -> Option<Seat> {
        match self.turn() {
            Turn::Seat(seat) => Some(seat),
            Turn::Chance | Turn::Over => None,
        }
    }

    /// Whether the seat has forfeited. If the game goes on, its moves are to be made for it.
    pub fn has_left(&self, seat: Seat) -> bool {
        self.left.contains(&seat)
    }

    /// Whether the seat has made a move of its own. An opening's and automatic ones are not.
    pub fn has_moved(&self, seat: Seat) -> bool {
        self.moved & bit(seat) != 0
    }

    /// The seats that have forfeited without a move.
    pub fn absent(&self) -> impl Iterator<Item = Seat> {
        self.left.iter().copied().filter(|&seat| !self.has_moved(seat))
    }

    /// The seat to which a forfeit by `seat` would give the game, if it has not moved yet.
    pub fn unmoved_heir(&self, seat: Seat) -> Option<Seat> {
        if self.result.is_some() || self.has_left(seat) {
            return None;
        }
        let seats = (0..self.position.seats()).map(Seat);
        let mut others = seats.filter(|&other| other != seat && !self.has_left(other));
        let heir = others.next()?;
        (others.next().is_none() && !self.has_moved(heir)).then_some(heir)
    }

    /// Whether only one seat is left, and wins with its next move.
    pub fn awaits_an_answer(&self) -> bool {
        self.awaited_win.is_some() && self.result.is_none()
    }

    /// The plies at which a move was made for a player.
    pub fn automatic(&self) -> &[usize] {
        &self.automatic
    }

    /// Plays a seat's own move. A refusal changes nothing.
    pub fn play(&mut self, seat: Seat, text: &str) -> Result<(), Refusal> {
        if self.result.is_none() && (self.mover() != Some(seat) || self.has_left(seat)) {
            return Err(Refusal::OutOfTurn);
        }
        self.enter(text)
    }

    /// Plays a move for whoever is to move, and marks it as automatic.
    pub fn play_automatic(&mut self, text: &str) -> Result<(), Refusal> {
        let ply = self.position.ply();
        self.advance(text)?;
        self.automatic.push(ply);
        Ok(())
    }

    /// Plays the next entry, a move or a chance outcome, whoever's it is.
    pub fn enter(&mut self, text: &str) -> Result<(), Refusal> {
        let mover = self.mover();
        self.advance(text)?;
        self.moved |= mover.map_or(0, bit);
        Ok(())
    }

    /// Draws chance outcomes until a seat is to move or the game is over.
    pub fn roll(&mut self, rng: &mut impl rand::Rng) {
        while self.result.is_none() && self.position.play_chance(rng) {
            self.judge();
        }
    }

    /// The seat ranks below all who stay longer. The game ends unless two seats remain.
    pub fn forfeit(&mut self, seat: Seat, reason: Reason) {
        if self.result.is_some() || self.has_left(seat) || seat.0 >= self.position.seats() {
            return;
        }
        self.left.push(seat);
        let seats = usize::from(self.position.seats());
        if self.left.len() == seats {
            // The first forfeit's reason, since an heir's resignation would read as an agreed draw.
            let reason = self.awaited_win.unwrap_or(reason);
            self.result = Some(GameResult { winner: None, ranks: vec![1; seats], reason });
        } else if self.left.len() == seats - 1 {
            self.result = Some(self.with_leavers_last(&vec![1; seats], reason));
        }
    }

    /// As [`Referee::forfeit`], but an [unmoved heir](Referee::unmoved_heir) wins only by making a
    /// move. Until then the seat's moves are to be made for it. If the heir forfeits too, nobody wins.
    pub fn forfeit_pending_an_answer(&mut self, seat: Seat, reason: Reason) {
        if seat.0 >= self.position.seats() || self.unmoved_heir(seat).is_none() {
            return self.forfeit(seat, reason);
        }
        self.left.push(seat);
        self.awaited_win = Some(reason);
    }

    /// Gives a game that [awaits an answer](Referee::awaits_an_answer) to its heir without one.
    pub fn waive_the_answer(&mut self) {
        if let Some(reason) = self.awaited_win.filter(|_| self.result.is_none()) {
            let ranks = vec![1; usize::from(self.position.seats())];
            self.result = Some(self.with_leavers_last(&ranks, reason));
        }
    }

    /// Ends the game with no winner, since every seat has left it.
    pub fn forfeit_all(&mut self) {
        if self.result.is_none() {
            self.left = (0..self.position.seats()).map(Seat).collect();
            self.call_off();
        }
    }

    /// Ends the game with no winner, through no player's fault.
    pub fn call_off(&mut self) {
        let ranks = vec![1; usize::from(self.position.seats())];
        self.result.get_or_insert(GameResult { winner: None, ranks, reason: Reason::Abandoned });
    }

    /// Ends the game as a draw that the players have agreed to.
    pub fn agree_draw(&mut self) {
        let ranks = vec![1; usize::from(self.position.seats())];
        self.result.get_or_insert(GameResult { winner: None, ranks, reason: Reason::Resign });
    }

    /// Goes back to the position after `ply` entries, in a game that is still in play.
    pub fn take_back(&mut self, ply: usize) -> Result<(), Refusal> {
        if self.result.is_some() {
            return Err(Refusal::Over);
        }
        self.position = self.position.back_to(ply)?;
        self.automatic.retain(|&automatic| automatic < ply);
        Ok(())
    }

    /// As [`Referee::view_for`] a watcher.
    pub fn view(&self) -> PositionView {
        self.view_for(Audience::Watcher)
    }

    /// The position's view, with this referee's result. Once there is one, nothing is hidden.
    pub fn view_for(&self, audience: Audience) -> PositionView {
        if self.result.is_none() {
            return self.position.view_for(audience);
        }
        let mut view = self.position.revealed_view();
        view.turn = None;
        view.legal.clear();
        view.result.clone_from(&self.result);
        view
    }

    /// The game so far, for players named in seat order.
    pub fn record(&self, names: impl IntoIterator<Item = String>) -> Record {
        Record::new(&self.position, names, self.result.clone())
            .with_automatic(self.automatic.clone())
    }

    fn advance(&mut self, text: &str) -> Result<(), Refusal> {
        if self.result.is_some() {
            return Err(Refusal::Over);
        }
        let mover = self.mover();
        self.position.play(text)?;
        self.judge();
        let is_answer = mover.is_some_and(|seat| !self.has_left(seat));
        if self.awaited_win.is_some() && (is_answer || self.result.is_some()) {
            self.result = None;
            self.waive_the_answer();
        }
        Ok(())
    }

    fn judge(&mut self) {
        self.result = self.position.result().map(|result| {
            if self.left.is_empty() || !result.has_verdict() {
                result
            } else {
                self.with_leavers_last(&result.ranks, result.reason)
            }
        });
    }

    fn with_leavers_last(&self, ranks: &[u8], reason: Reason) -> GameResult {
        let order = |index: usize| match self.left.iter().position(|seat| seat.index() == index) {
            Some(place) => (self.left.len() - place, 0),
            None => (0, ranks[index]),
        };
        let rank = |index| {
            (0..ranks.len()).fold(1, |rank, other| rank + u8::from(order(other) < order(index)))
        };
        GameResult::from_ranks((0..ranks.len()).map(rank).collect(), reason)
    }
}

fn bit(seat: Seat) -> u64 {
    1_u64.checked_shl(seat.0.into()).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use parlor_rules::Ruleset;
    use rand::SeedableRng;
    use rand::rngs::StdRng;

    use super::*;

    fn referee(ruleset: Ruleset, seats: u8) -> Referee {
        Referee::new(Position::new(ruleset, seats).unwrap())
    }

    #[test]
    fn a_forfeit_ends_a_game_of_two_whoever_is_to_move() {
        let mut game = referee(Ruleset::Uttt, 2);
        game.forfeit(Seat(1), Reason::Resign);
        let expected =
            GameResult { winner: Some(Seat(0)), ranks: vec![1, 2], reason: Reason::Resign };
        assert_eq!(game.result(), Some(&expected));
        assert!(matches!(game.play(Seat(0), "0,0;0,0"), Err(Refusal::Over)));
        assert_eq!((game.view().turn, game.view().legal.len()), (None, 0));
    }

    #[test]
    fn a_seat_cannot_play_for_another_or_for_chance() {
        let mut game = referee(Ruleset::Three, 2);
        assert!(matches!(game.play(Seat(0), "start 10"), Err(Refusal::OutOfTurn)));
        game.enter("start 10").unwrap();
        assert!(matches!(game.play(Seat(1), "-1"), Err(Refusal::OutOfTurn)));
        assert!(matches!(game.play(Seat(0), "2"), Err(Refusal::Illegal(_))));
        assert_eq!(game.position().ply(), 1);
    }

    #[test]
    fn a_table_plays_on_and_ranks_its_leavers_last() {
        let (mut game, mut rng) = (referee(Ruleset::Yahtzee, 4), StdRng::seed_from_u64(1));
        game.forfeit(Seat(2), Reason::Resign);
        game.forfeit(Seat(0), Reason::Time);
        game.roll(&mut rng);
        while game.result().is_none() {
            let score = game.position().legal().into_iter().find(|text| text.starts_with("score"));
            game.play_automatic(&score.unwrap()).unwrap();
            game.roll(&mut rng);
        }
        let result = game.result().unwrap();
        assert_eq!((result.ranks[0], result.ranks[2], result.reason), (3, 4, Reason::Rules));
        assert_eq!(game.automatic().len(), 4 * 13);
    }

    #[test]
    fn a_seat_that_has_not_moved_wins_only_by_answering() {
        let mut game = referee(Ruleset::TicTacToe, 2);
        game.forfeit_pending_an_answer(Seat(0), Reason::Crash);
        game.play_automatic("1,1").unwrap();
        assert!(game.awaits_an_answer());

        let mut unanswered = game.clone();
        unanswered.forfeit_pending_an_answer(Seat(1), Reason::Time);
        assert!(!unanswered.result().unwrap().has_verdict());
        assert_eq!(unanswered.absent().count(), 2);

        game.play(Seat(1), "0,0").unwrap();
        assert_eq!(game.result(), Some(&GameResult::from_ranks(vec![2, 1], Reason::Crash)));
        assert_eq!(game.absent().collect::<Vec<_>>(), [Seat(0)]);
    }

    #[test]
    fn a_seat_that_has_moved_wins_at_once() {
        let mut game = referee(Ruleset::TicTacToe, 2);
        game.play(Seat(0), "1,1").unwrap();
        game.forfeit_pending_an_answer(Seat(1), Reason::Time);
        assert_eq!(game.result().unwrap().winner, Some(Seat(0)));
    }

    #[test]
    fn nobody_wins_a_solo_game_that_is_given_up() {
        let mut game = referee(Ruleset::Yahtzee, 1);
        game.forfeit(Seat(0), Reason::Resign);
        assert_eq!(game.result().unwrap().winner, None);
    }
}
