//! The SQL of results, one file for each group of tables.

mod entries;
mod high_scores;
mod rating_log;
mod ratings;
mod tallies;

pub(crate) use entries::*;
pub(super) use high_scores::*;
use parlor_api::{Kind, Player, PlayerId};
pub(super) use rating_log::*;
pub(super) use ratings::*;
pub(super) use tallies::*;

use crate::store::{Db, FromRow, Result, Row, sql};

/// The account that a bot belongs to, from two columns that are null for anyone else.
struct Owner(Option<Player>);

impl FromRow for Owner {
    fn from_row(row: &mut Row) -> Result<Owner> {
        let (id, name): (Option<PlayerId>, Option<String>) = row.read()?;
        let person = |(id, name)| Player { id, name, kind: Kind::Human, house: None, guest: false };
        Ok(Owner(id.zip(name).map(person)))
    }
}

/// Deletes a player's history, tallies, ratings and high scores.
pub(crate) async fn erase_player(db: &mut Db, player: &PlayerId) -> Result<()> {
    for statement in [
        "DELETE FROM entries WHERE player = $1",
        "DELETE FROM tallies WHERE player = $1",
        "DELETE FROM ratings WHERE player = $1",
        "DELETE FROM rated_games WHERE player = $1",
        "DELETE FROM high_scores WHERE player = $1",
    ] {
        sql!(statement, player).run(db).await?;
    }
    Ok(())
}
