use std::io::Write;

use super::Database;

/// Give an account a new random password, and sign it out everywhere
#[derive(clap::Args)]
#[command(after_help = "Example:\n  parlor reset-password ann@example.org")]
pub(crate) struct ResetPassword {
    /// The account's email address
    email: String,
    #[command(flatten)]
    database: Database,
}

impl ResetPassword {
    #[tokio::main(flavor = "current_thread")]
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let password = parlor_server::reset_password(&self.database.db, &self.email).await?;
        eprintln!("The account's new password, to be changed after signing in:");
        Ok(writeln!(std::io::stdout(), "{password}")?)
    }
}
