//! The table `house_versions`.

use parlor_api::LeagueStage;

use crate::store::{Db, Result, sql};

pub(in crate::league) async fn note_house_version(
    db: &mut Db,
    league: &str,
    stage: LeagueStage,
    version: u32,
) -> Result<()> {
    let statement = "INSERT INTO house_versions (league, stage, version) VALUES ($1, $2, $3)
        ON CONFLICT DO NOTHING";
    sql!(statement, league, stage, version).run(db).await
}

/// Lowest first.
pub(in crate::league) async fn house_versions(
    db: &mut Db,
    league: &str,
    stage: LeagueStage,
) -> Result<Vec<u32>> {
    let statement =
        "SELECT version FROM house_versions WHERE league = $1 AND stage = $2 ORDER BY version";
    sql!(statement, league, stage).all(db).await
}
