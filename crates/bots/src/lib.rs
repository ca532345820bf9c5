//! Bot programs as child processes, and their line protocols.
//!
//! A [`PlayerSpec`] is a player as written on the command line. A [`Player`] runs it, and whatever
//! the program does, every turn ends in time with a legal move or a [`Fault`].
//!
//! ```
//! use std::time::Duration;
//!
//! use parlor_bots::{Options, Player};
//! use parlor_rules::{Position, Ruleset};
//!
//! let mut player = Player::start(&"house:random".parse()?, Ruleset::Uttt, &Options::default())?;
//! let mut position = Position::new(Ruleset::Uttt, 2)?;
//! player.begin_game();
//! let reply = player.choose(&position, Duration::from_millis(100))?;
//! position.play(&reply.text)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cancel;
mod codingame_runtime;
mod command;
mod fault;
mod launcher;
mod player;
mod process;
mod program;
mod protocol;
mod responder;
mod spec;

pub use cancel::CancelToken;
pub use codingame_runtime::CodingameRuntime;
pub use fault::{Fault, Limit, printable};
pub use launcher::{Allowance, Launcher, Supervisor};
pub use player::{Options, Outcome, Player, Reply, StartError, TotalClock};
pub use process::stop_all;
pub use protocol::{Protocol, socialgorithm};
pub use responder::{Responder, ResponderError};
pub use spec::{PlayerSpec, SpecError, unique_names};
