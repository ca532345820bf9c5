use std::io::Write;
use std::time::Duration;

use parlor_api::{ManagedPlayer, NewInvite, Role};
use parlor_server::Operator;

use super::{Database, serve};
use parlor_text::table::{one_line, row, table};

/// List accounts, give them roles and invite people, even while the server runs
#[derive(clap::Args)]
#[command(mut_arg("db", |db| db.global(true)))]
#[command(after_help = "Examples:
  parlor admin grant ann@example.org    # Ann can now open the admin page
  parlor admin find ann
  parlor admin invite --uses 30 --lasts 14d --public-url https://games.example.org")]
pub(crate) struct Admin {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    database: Database,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Give an account a role, in place of any other
    #[command(after_help = "Example:\n  parlor admin grant ann@example.org --role organiser")]
    Grant {
        /// The account's email address, or its id
        email: String,
        #[arg(long, default_value = "admin", ignore_case = true)]
        role: RoleName,
    },
    /// Take an account's role away
    #[command(after_help = "Example:\n  parlor admin revoke ann@example.org")]
    Revoke {
        /// The account's email address, or its id
        email: String,
    },
    /// List every account, oldest first
    #[command(after_help = "Example:\n  parlor admin list --json")]
    List(Format),
    /// List the accounts whose name or email address holds some text
    #[command(after_help = "Example:\n  parlor admin find ann")]
    Find {
        text: String,
        #[command(flatten)]
        format: Format,
    },
    /// Print a link with which people can make accounts, on a server with --sign-up invited
    #[command(after_help = "Example:\n  parlor admin invite --uses 30 --note Robotics")]
    Invite {
        /// How many accounts it may make
        #[arg(long, default_value_t = 1, value_name = "N")]
        uses: u32,
        /// How long it works
        #[arg(long, default_value = "7d", value_name = "TIME", value_parser = humantime::parse_duration)]
        lasts: Duration,
        /// Whom it is for, as the admin page will show
        #[arg(long, value_name = "TEXT")]
        note: Option<String>,
        /// The address at which people reach the server
        #[arg(long, env = "PARLOR_PUBLIC_URL", default_value = "http://127.0.0.1:3141", value_name = "URL", value_parser = serve::origin)]
        public_url: String,
    },
}

#[derive(clap::Args)]
struct Format {
    /// Print one JSON list
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum RoleName {
    /// Runs the site, and may do all that an organiser may
    #[value(alias = "administrator")]
    Admin,
    /// Runs leagues
    #[value(alias = "organizer")]
    Organiser,
}

impl Admin {
    #[tokio::main(flavor = "current_thread")]
    pub(super) async fn run(self) -> anyhow::Result<()> {
        let operator = Operator::new(&self.database.db)?;
        let text = match self.command {
            Command::Grant { email, role } => {
                let (role, news) = match role {
                    RoleName::Admin => {
                        (Role::Admin, "an administrator, and can open the page /admin")
                    }
                    RoleName::Organiser => (Role::Organiser, "an organiser"),
                };
                let account = operator.set_role(&email, Some(role)).await?;
                format!("{} is {news}.\n", one_line(&account.player.name))
            }
            Command::Revoke { email } => {
                let account = operator.set_role(&email, None).await?;
                format!("{} has no role.\n", one_line(&account.player.name))
            }
            Command::List(format) => listing(&operator.find_accounts("").await?, &format)?,
            Command::Find { text, format } => {
                listing(&operator.find_accounts(&text).await?, &format)?
            }
            Command::Invite { uses, lasts, note, public_url } => {
                let wish = NewInvite {
                    note: note.unwrap_or_default(),
                    most_uses: Some(uses),
                    life_ms: Some(lasts.as_millis().try_into().unwrap_or(u64::MAX)),
                };
                operator.invite(wish, &public_url).await?.url.unwrap_or_default() + "\n"
            }
        };
        Ok(std::io::stdout().write_all(text.as_bytes())?)
    }
}

fn listing(accounts: &[ManagedPlayer], format: &Format) -> anyhow::Result<String> {
    if format.json {
        return Ok(serde_json::to_string_pretty(accounts)? + "\n");
    }
    if accounts.is_empty() {
        return Ok("No account was found.\n".into());
    }
    let mut rows = vec![row!["Id", "Name", "Email", "Signs in by", "Standing"]];
    for account in accounts {
        let way_in = match (account.has_password, account.has_sign_on) {
            (true, true) => "either",
            (true, false) => "password",
            (false, _) => "sign-on",
        };
        let standing = match account.role {
            _ if account.ban.is_some() => "banned",
            Some(Role::Admin) => "admin",
            Some(_) => "organiser",
            None => "",
        };
        let email = one_line(account.email.as_deref().unwrap_or_default());
        rows.push(row![account.player.id, one_line(&account.player.name), email, way_in, standing]);
    }
    Ok(table(&rows, &[0, 1, 2, 3, 4]))
}
