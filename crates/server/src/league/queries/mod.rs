//! The SQL of leagues, one file for each group of tables.

mod entries;
mod games;
mod houses;
mod jobs;
mod leagues;
mod runners;
mod teams;

pub(crate) use entries::*;
pub(super) use games::*;
pub(super) use houses::*;
pub(super) use jobs::*;
pub(super) use leagues::*;
pub(super) use runners::*;
pub(crate) use teams::*;

/// A column of ids with blanks between them.
fn ids(text: String) -> Vec<String> {
    text.split(' ').map(str::to_owned).collect()
}
