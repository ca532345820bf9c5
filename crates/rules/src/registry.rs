//! The list of games and their rulesets. Nothing else in this crate names a game.

use std::any::Any;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::games::three::{Three, ThreeState};
use crate::games::tictactoe::{TicTacToe, TicTacToeState};
use crate::games::uttt::{Uttt, UtttState};
use crate::games::yahtzee::{Yahtzee, YahtzeeState};
use crate::position::TextGame;
use crate::{Game, RulesError, Visitor};

macro_rules! registry {
    ($($game:ident, $state:ident {
        $($ruleset:ident: $name:tt, $title:tt, $seats:expr, $start:expr;)+
    })+) => {
        /// What is played. A change of rules is a new ruleset.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, ToSchema)]
        #[non_exhaustive]
        pub enum Ruleset {
            $($(#[doc = $title] #[serde(rename = $name)] $ruleset,)+)+
        }

        impl Ruleset {
            /// Every ruleset, in the order in which to offer them.
            pub const ALL: &[Ruleset] = &[$($(Ruleset::$ruleset,)+)+];

            /// Its name in commands, routes and records.
            pub const fn name(self) -> &'static str {
                match self { $($(Ruleset::$ruleset => $name,)+)+ }
            }

            /// Its name for people.
            pub const fn title(self) -> &'static str {
                match self { $($(Ruleset::$ruleset => $title,)+)+ }
            }

            /// How many may play one game.
            pub const fn seats(self) -> RangeInclusive<u8> {
                match self { $($(Ruleset::$ruleset => $seats,)+)+ }
            }

            pub(crate) fn start(self, seats: u8) -> AnyGame {
                match self { $($(Ruleset::$ruleset => AnyGame::$game(($start)(seats)),)+)+ }
            }

            /// Whether its move list holds chance entries.
            pub fn has_chance(self) -> bool {
                match self { $($(Ruleset::$ruleset)|+ => $game::HAS_CHANCE,)+ }
            }

            /// Whether skill decides it, so that a rating would mean something.
            pub fn is_ratable(self) -> bool {
                match self { $($(Ruleset::$ruleset)|+ => $game::RATABLE,)+ }
            }
        }

        /// The board, in the form handiest for a bot. Its shape depends on the ruleset.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
        #[serde(untagged)]
        #[non_exhaustive]
        pub enum State {
            $(#[doc = concat!("The board of these rulesets:" $(, " `", $name, "`")+)] $game($state),)+
        }

        #[derive(Clone, Debug)]
        pub(crate) enum AnyGame {
            $($game($game),)+
        }

        impl AnyGame {
            pub(crate) fn visit<V: Visitor>(&self, visitor: V) -> V::Output {
                match self { $(AnyGame::$game(game) => visitor.visit(game),)+ }
            }

            pub(crate) fn as_any(&self) -> &dyn Any {
                match self { $(AnyGame::$game(game) => game,)+ }
            }

            pub(crate) fn as_text(&self) -> &dyn TextGame {
                match self { $(AnyGame::$game(game) => game,)+ }
            }

            pub(crate) fn as_text_mut(&mut self) -> &mut dyn TextGame {
                match self { $(AnyGame::$game(game) => game,)+ }
            }
        }
    };
}

registry! {
    Uttt, UtttState {
        Uttt: "uttt", "Ultimate Tic-Tac-Toe", 2..=2, |_| Uttt::new(false);
        UtttCount: "uttt-count", "Ultimate Tic-Tac-Toe, most boards", 2..=2, |_| Uttt::new(true);
    }
    TicTacToe, TicTacToeState {
        TicTacToe: "tictactoe", "Tic-tac-toe", 2..=2, |_| TicTacToe::CLASSIC;
        TicTacToe5x5: "tictactoe-5x5", "Tic-tac-toe 5x5, five in a row", 2..=2, |_| TicTacToe::FIVE;
        TicTacToe5x5Four: "tictactoe-5x5-4", "Tic-tac-toe 5x5, four in a row", 2..=2, |_| TicTacToe::FOUR;
    }
    Three, ThreeState {
        Three: "three", "Game of Three", 2..=2, |_| Three::default();
    }
    Yahtzee, YahtzeeState {
        Yahtzee: "yahtzee", "Yahtzee", 1..=6, |seats| Yahtzee::new(seats, false);
        YahtzeeJoker: "yahtzee-joker", "Yahtzee with jokers", 1..=6, |seats| Yahtzee::new(seats, true);
    }
}

impl Ruleset {
    /// How many random moves vary its games between bots, and leave them fair.
    pub fn usual_opening_plies(self) -> u8 {
        match self {
            Ruleset::Uttt | Ruleset::UtttCount => 4,
            // No first move loses a game of tic-tac-toe, but a second can.
            _ => u8::from(!self.has_chance()),
        }
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Ruleset {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let found =
            Self::ALL.iter().find(|ruleset| ruleset.name().eq_ignore_ascii_case(text.trim()));
        found.copied().ok_or_else(|| RulesError::UnknownRuleset(text.to_owned()))
    }
}
