use super::Database;

/// Copy a database, even while it is being served
#[derive(clap::Args)]
#[command(after_help = "Examples:
  parlor backup copy.db
  parlor backup --db parlor.db postgres://parlor@localhost/parlor")]
pub(crate) struct Backup {
    /// A new SQLite file, or the URL of an empty PostgreSQL database
    target: String,
    #[command(flatten)]
    source: Database,
}

impl Backup {
    #[tokio::main(flavor = "current_thread")]
    pub(super) async fn run(self) -> anyhow::Result<()> {
        parlor_server::backup(&self.source.db, &self.target).await?;
        eprintln!("The copy is complete.");
        Ok(())
    }
}
