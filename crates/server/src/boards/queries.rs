//! The table `boards`.

use parlor_api::PlayerId;

use crate::store::{Db, Json, Result, columns, sql};
use crate::time::Timestamp;

pub(crate) struct Board {
    pub(crate) id: String,
    pub(crate) player_x: PlayerId,
    pub(crate) player_o: Option<PlayerId>,
    pub(crate) cells: [String; 9],
    pub(crate) is_over: bool,
    pub(crate) version: u32,
    /// When it was made, in microseconds.
    pub(super) ordinal: i64,
    pub(crate) updated_at: Timestamp,
}
columns!(Board { id, player_x, player_o, cells as json, is_over, version, ordinal, updated_at });

impl Board {
    pub(crate) fn created_at(&self) -> Timestamp {
        Timestamp::from_millis(self.ordinal / 1000)
    }

    pub(crate) fn is_played_by(&self, player: &PlayerId) -> bool {
        self.player_x == *player || self.player_o.as_ref() == Some(player)
    }
}

pub(super) async fn find(db: &mut Db, id: &str) -> Result<Option<Board>> {
    let statement = "SELECT id, player_x, player_o, cells, is_over, version, ordinal, updated_at
        FROM boards WHERE id = $1";
    sql!(statement, id).first(db).await
}

/// Counts an update, which also locks the row, and returns the board.
pub(super) async fn lock(db: &mut Db, id: &str) -> Result<Option<Board>> {
    let statement = "UPDATE boards SET version = version + 1, updated_at = $2 WHERE id = $1";
    sql!(statement, id, Timestamp::now()).run(db).await?;
    find(db, id).await
}

pub(crate) async fn of_player(
    db: &mut Db,
    player: &PlayerId,
    over: Option<bool>,
    most: u32,
) -> Result<Vec<Board>> {
    let statement = "SELECT id, player_x, player_o, cells, is_over, version, ordinal, updated_at
        FROM boards WHERE (player_x = $1 OR player_o = $1) AND is_over = COALESCE($2, is_over)
        ORDER BY ordinal LIMIT $3";
    sql!(statement, player, over, most).all(db).await
}

pub(super) async fn count_owned(db: &mut Db, owner: &PlayerId) -> Result<u32> {
    sql!("SELECT COUNT(*) FROM boards WHERE player_x = $1", owner).one(db).await
}

pub(super) async fn insert(db: &mut Db, board: &Board) -> Result<()> {
    let statement =
        "INSERT INTO boards (id, player_x, cells, is_over, version, ordinal, updated_at)
        VALUES ($1, $2, $3, $4, $5, $6, $7)";
    let Board { id, player_x, cells, is_over, version, ordinal, updated_at, .. } = board;
    sql!(statement, id, player_x, Json(cells), is_over, version, ordinal, updated_at).run(db).await
}

pub(super) async fn save(db: &mut Db, board: &Board) -> Result<()> {
    let statement = "UPDATE boards SET player_o = $2, cells = $3, is_over = $4 WHERE id = $1";
    sql!(statement, board.id, board.player_o, Json(&board.cells), board.is_over).run(db).await
}

pub(super) async fn delete(db: &mut Db, id: &str, owner: &PlayerId) -> Result<bool> {
    let deletion = sql!("DELETE FROM boards WHERE id = $1 AND player_x = $2", id, owner);
    Ok(deletion.count(db).await? > 0)
}

/// Deletes the boards that a player made, and takes them out of those that they joined.
pub(crate) async fn erase_player(db: &mut Db, player: &PlayerId) -> Result<()> {
    sql!("DELETE FROM boards WHERE player_x = $1", player).run(db).await?;
    sql!("UPDATE boards SET player_o = NULL WHERE player_o = $1", player).run(db).await
}
