//! The list of games and their rulesets. Nothing else in this crate names a game.

use std::any::Any;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{ObjectBuilder, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::games::three::{Three, ThreeState};
use crate::games::tictactoe::{TicTacToe, TicTacToeState};
use crate::games::uttt::{Uttt, UtttState};
use crate::games::yahtzee::{Yahtzee, YahtzeeState};
use crate::script::ScriptPosition;
use crate::text_game::TextGame;
use crate::{Game, RulesError, Visitor};

macro_rules! registry {
    ($($game:ident, $state:ident {
        $($ruleset:ident: $name:tt, $title:tt, $seats:expr, $start:expr;)+
    })+) => {
        /// What is played. A change of rules is a new ruleset.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Ruleset {
            $($(#[doc = $title] #[serde(rename = $name)] $ruleset,)+)+
            /// Any script. The field `script` beside it says which, and [`Rules`](crate::Rules)
            /// answers for it. No JSON reads as this alone.
            #[serde(rename = "script", skip_deserializing)]
            Script,
        }

        impl Ruleset {
            /// Every built-in ruleset, in the order in which to offer them.
            pub const ALL: &[Ruleset] = &[$($(Ruleset::$ruleset,)+)+];

            /// Its name in commands, routes and records.
            pub const fn name(self) -> &'static str {
                match self { $($(Ruleset::$ruleset => $name,)+)+ Ruleset::Script => "script" }
            }

            /// Its name for people.
            pub const fn title(self) -> &'static str {
                match self { $($(Ruleset::$ruleset => $title,)+)+ Ruleset::Script => "Script" }
            }

            /// How many may play one game.
            pub const fn seats(self) -> RangeInclusive<u8> {
                match self { $($(Ruleset::$ruleset => $seats,)+)+ Ruleset::Script => 1..=6 }
            }

            pub(crate) fn start(self, seats: u8) -> Option<AnyGame> {
                match self {
                    $($(Ruleset::$ruleset => Some(AnyGame::$game(($start)(seats))),)+)+
                    Ruleset::Script => None,
                }
            }

            /// Whether its move list holds chance entries.
            pub fn has_chance(self) -> bool {
                match self { $($(Ruleset::$ruleset)|+ => $game::HAS_CHANCE,)+ Ruleset::Script => true }
            }

            /// Whether skill decides it, so that a rating would mean something.
            pub fn is_ratable(self) -> bool {
                match self { $($(Ruleset::$ruleset)|+ => $game::RATABLE,)+ Ruleset::Script => true }
            }
        }

        /// The board, in the form handiest for a bot. Its shape depends on the ruleset.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
        #[serde(untagged)]
        #[non_exhaustive]
        pub enum State {
            $(#[doc = concat!("The board of these rulesets:" $(, " `", $name, "`")+)] $game($state),)+
            /// A script's state or view: any JSON value.
            #[serde(skip_deserializing)]
            Script(serde_json::Value),
        }

        #[derive(Clone, Debug)]
        pub(crate) enum AnyGame {
            $($game($game),)+
            Script(ScriptPosition),
        }

        impl AnyGame {
            pub(crate) fn visit<V: Visitor>(&self, visitor: V) -> V::Output {
                match self {
                    $(AnyGame::$game(game) => visitor.visit(game),)+
                    AnyGame::Script(scripted) => visitor.visit(&scripted.game),
                }
            }

            pub(crate) fn as_any(&self) -> &dyn Any {
                match self { $(AnyGame::$game(game) => game,)+ AnyGame::Script(it) => &it.game }
            }

            pub(crate) fn as_text(&self) -> &dyn TextGame {
                match self { $(AnyGame::$game(game) => game,)+ AnyGame::Script(it) => it }
            }

            pub(crate) fn as_text_mut(&mut self) -> &mut dyn TextGame {
                match self { $(AnyGame::$game(game) => game,)+ AnyGame::Script(it) => it }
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
    /// Whether it is [`Ruleset::Script`].
    pub fn is_script(&self) -> bool {
        *self == Ruleset::Script
    }

    /// For serde, which takes a default from a function.
    #[doc(hidden)]
    pub fn script() -> Ruleset {
        Ruleset::Script
    }

    /// How many random moves vary its games between bots, and leave them fair.
    pub fn usual_opening_plies(self) -> u8 {
        match self {
            Ruleset::Uttt | Ruleset::UtttCount => 4,
            // No first move loses a game of tic-tac-toe, but a second can.
            _ => u8::from(!self.has_chance()),
        }
    }
}

impl PartialSchema for Ruleset {
    fn schema() -> RefOr<Schema> {
        let description =
            "What is played: one of the examples, which are built in, or a script's name.";
        let names = Ruleset::ALL.iter().map(|ruleset| ruleset.name());
        ObjectBuilder::new()
            .schema_type(Type::String)
            .description(Some(description))
            .examples(names)
            .into()
    }
}

impl ToSchema for Ruleset {}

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
