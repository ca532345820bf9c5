//! The table `presence`, in which nodes tell each other where players are.

use parlor_api::{LobbyId, PlayerId};

use super::EVERYWHERE;
use super::whereabouts::Whereabouts;
use crate::store::{Db, FromRow, Result, Row, Sql, row, sql};
use crate::time::Timestamp;

/// The columns `dropped_at` and `polled_at` hold 0 for "not yet".
impl FromRow for Whereabouts {
    fn from_row(row: &mut Row) -> Result<Whereabouts> {
        let unless_zero = |at: Timestamp| (at != Timestamp::EPOCH).then_some(at);
        Ok(Whereabouts {
            connected_at: row.read()?,
            is_connected_here: false,
            dropped_at: unless_zero(row.read()?),
            polled_at: unless_zero(row.read()?),
        })
    }
}

/// What the living nodes other than `node` know of one player.
pub(super) async fn of_player_elsewhere(
    db: &mut Db,
    node: &str,
    lobby: &LobbyId,
    player: &PlayerId,
) -> Result<Vec<Whereabouts>> {
    let statement = "SELECT p.connected_at, p.dropped_at, p.polled_at
        FROM presence p JOIN nodes n ON n.id = p.node
        WHERE p.lobby IN ($1, $4) AND p.node <> $2 AND p.player = $3";
    sql!(statement, lobby, node, player, *EVERYWHERE).all(db).await
}

/// The same of each member of the lobby.
pub(super) async fn of_members_elsewhere(
    db: &mut Db,
    node: &str,
    lobby: &LobbyId,
) -> Result<Vec<(PlayerId, Whereabouts)>> {
    let statement = "SELECT p.player, p.connected_at, p.dropped_at, p.polled_at
        FROM members m JOIN presence p ON p.player = m.player JOIN nodes n ON n.id = p.node
        WHERE m.lobby = $1 AND p.lobby IN ($1, $3) AND p.node <> $2";
    sql!(statement, lobby, node, *EVERYWHERE).all(db).await
}

pub(super) async fn save(
    db: &mut Db,
    node: &str,
    places: &[(LobbyId, PlayerId, Whereabouts)],
) -> Result<()> {
    let statement =
        "INSERT INTO presence (lobby, player, node, connected_at, dropped_at, polled_at)
        VALUES {rows} ON CONFLICT (lobby, player, node) DO UPDATE
        SET connected_at = excluded.connected_at, dropped_at = excluded.dropped_at,
            polled_at = excluded.polled_at";
    let rows = places.iter().map(|(lobby, player, whereabouts)| {
        let dropped_at = whereabouts.dropped_at.unwrap_or_default();
        let polled_at = whereabouts.polled_at.unwrap_or_default();
        row![lobby, player, node, whereabouts.connected_at, dropped_at, polled_at]
    });
    Sql::for_rows(statement, rows).run(db).await
}

/// Deletes what dead nodes knew, and whoever has been gone since `before`.
pub(super) async fn delete_stale(db: &mut Db, before: Timestamp) -> Result<()> {
    let statement = "DELETE FROM presence WHERE node NOT IN (SELECT id FROM nodes)
        OR connected_at IS NULL AND dropped_at < $1 AND polled_at < $1";
    sql!(statement, before).run(db).await
}
