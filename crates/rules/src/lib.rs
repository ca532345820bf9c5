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
//! Search needs neither text nor checks. It works on the [`Game`] inside a position, which it
//! reaches through [`Position::visit`] or [`Position::game`].

mod error;
mod game;
pub mod games;
mod notation;
mod perft;
mod position;
mod reading;
mod record;
mod registry;
mod result;
mod seat;

pub use error::RulesError;
pub use game::{Game, Visitor};
pub use games::yahtzee::Row;
pub use position::{Position, PositionView};
pub use reading::{Damage, Reading, read_games};
pub use record::{Record, RecordPlayer};
pub use registry::{Ruleset, State};
pub use result::{GameResult, Reason};
pub use seat::{Seat, Turn};
