//! Players and what belongs to them.

pub(crate) mod history;
pub(crate) mod passwords;
pub(crate) mod players;
pub(crate) mod ratings;
pub(crate) mod tokens;
pub(crate) mod trust;
