//! Commands for whoever runs a server.

mod admin;
mod backup;
mod entry;
mod reset_password;
mod serve;

pub(crate) use serve::Site;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Serve(Box<serve::Serve>),
    Admin(admin::Admin),
    Backup(backup::Backup),
    ResetPassword(reset_password::ResetPassword),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Serve(command) => command.run(),
            Self::Admin(command) => command.run(),
            Self::Backup(command) => command.run(),
            Self::ResetPassword(command) => command.run(),
        }
    }
}

#[derive(clap::Args)]
struct Database {
    /// A SQLite file, or a postgres:// URL
    #[arg(
        long,
        env = "PARLOR_DB",
        hide_env_values = true,
        default_value = "parlor.db",
        value_name = "FILE or URL"
    )]
    db: String,
}
