//! A client of Parlor's API that outlasts restarts and lost connections.
//!
//! ```no_run
//! use parlor_api::Kind;
//! use parlor_client::{Client, Event};
//!
//! # async fn play() -> Result<(), parlor_client::Error> {
//! let client = Client::new("http://127.0.0.1:3141")?;
//! let me = client.new_guest("First Legal", Kind::Bot).await?;
//! let client = client.with_token(me.token);
//! let lobby = client.join("kitten-sky-lamp", None).await?;
//! let mut seat = client.sit(lobby.id);
//! while let Event::Game(game) = seat.next().await? {
//!     let mover = game.position.turn.map(|turn| &game.players[turn.index()].id);
//!     if mover == Some(&me.player.id) {
//!         seat.play(&game, &game.position.legal[0]);
//!     }
//! }
//! # Ok(())
//! # }
//! ```
//!
//! # Newer servers
//!
//! A word that this version does not know is told once to [`Client::reporting`], and read so:
//!
//! | Unknown | Is read as |
//! |---|---|
//! | Reason of a result, a forfeit or an unseating; state of a contest | The type's `Unknown` |
//! | State of a match; its bracket | `Playing`; `Winners` |
//! | Format; timeout rule; mark | `RoundRobin`; `Lose`; `X` |
//! | Kind of player; level; autoplay mode | `Bot`; `Hard`; `Off` |
//!
//! Nothing stands in for a ruleset. A route gives [`Error::UnknownRuleset`], and a [`Seat`] gives
//! [`Event::UnknownGame`], which still has the players and the result.

mod http;
mod newer;
mod obstacle;
mod patience;
mod seat;
mod unknown_game;

pub use http::{Client, Error};
pub use seat::{Event, Seat};
pub use unknown_game::UnknownGame;
