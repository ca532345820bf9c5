//! The table `site`.

use parlor_api::SiteDetails;

use crate::store::{Db, Result, columns, sql};

columns!(SiteDetails { name, notice, contact });

pub(crate) async fn details(db: &mut Db) -> Result<SiteDetails> {
    Ok(sql!("SELECT name, notice, contact FROM site").first(db).await?.unwrap_or_default())
}

pub(crate) async fn save_details(db: &mut Db, details: &SiteDetails) -> Result<()> {
    let statement = "INSERT INTO site (id, name, notice, contact) VALUES (1, $1, $2, $3)
        ON CONFLICT (id) DO UPDATE SET name = $1, notice = $2, contact = $3";
    sql!(statement, details.name, details.notice, details.contact).run(db).await
}
