//! The SQL of accounts, one file for each table or use of one.

mod directory;
mod identities;
mod invites;
mod players;
mod resets;
mod tokens;

pub(crate) use directory::*;
pub(crate) use identities::*;
pub(crate) use invites::*;
pub(crate) use players::*;
pub(super) use resets::*;
pub(crate) use tokens::*;
