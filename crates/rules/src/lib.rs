//! The rules, notation and records of Parlor's games.
//!
//! A game is its list of moves. A [`Position`] holds that list for any [`Ruleset`], checks each
//! move and speaks in text:
//!
//! ```
//! use parlor_rules::{Position, Ruleset, Seat, Turn};
//!
//! let mut position = Position::from_moves(Ruleset::TicTacToe, 2, ["0,0", "1,0", "0,1", "1,1"])?;
//! assert_eq!(position.turn(), Turn::Seat(Seat(0)));
//! assert!(position.play("1,1").is_err());
//! position.play(" 0, 2 ")?;
//! assert_eq!(position.result().and_then(|result| result.winner), Some(Seat(0)));
//! # Ok::<(), parlor_rules::RulesError>(())
//! ```
//!
//! What chance decides is an entry in the same list, so a replay needs no seed:
//!
//! ```
//! # use parlor_rules::{Position, Ruleset, Turn};
//! let mut position = Position::new(Ruleset::Yahtzee, 1)?;
//! assert_eq!(position.turn(), Turn::Chance);
//! position.play_chance(&mut rand::rng());
//! assert!(position.moves()[0].starts_with("dice "));
//! # Ok::<(), parlor_rules::RulesError>(())
//! ```
//!
//! A ruleset may also be a [`Script`] in JavaScript. [`Rules`] is either kind.
//!
//! Search needs neither text nor checks. It works on the [`Game`] inside a position, which it
//! reaches through [`Position::visit`] or [`Position::game`].

mod audience;
mod error;
mod game;
pub mod games;
mod naming;
mod notation;
mod perft;
mod position;
mod reading;
mod record;
mod registry;
mod result;
mod rules;
mod script;
mod seat;
mod text_game;
mod view;

pub use audience::Audience;
pub use error::RulesError;
pub use game::{Game, Visitor};
pub use games::yahtzee::Row;
pub use naming::ScriptRef;
pub use position::Position;
pub use reading::{Damage, Reading, read_games, scripts_named_in};
pub use record::{Record, RecordPlayer};
pub use registry::{Ruleset, State};
pub use result::{GameResult, Reason};
pub use rules::Rules;
pub use script::{
    Cell, Color, Knowledge, Part, Picture, Script, ScriptError, ScriptGame, ScriptMove, Shape,
    Survey,
};
pub use seat::{Seat, Turn};
pub use text_game::read_legal;
pub use view::PositionView;
