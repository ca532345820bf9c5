//! The options of `parlor serve` that say who may come in.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::builder::BoolishValueParser;
use parlor_api::SignUpMode;
use parlor_server::{Config, SignOnConfig};

/// It has no flag, since other users of the machine can read a command line.
const SECRET_VARIABLE: &str = "PARLOR_OIDC_SECRET";

#[derive(clap::Args)]
#[command(next_help_heading = "Who may come in")]
pub(super) struct Entry {
    /// Who may make an account
    #[arg(
        long,
        env = "PARLOR_SIGN_UP",
        value_name = "WHO",
        default_value = "open",
        ignore_case = true
    )]
    sign_up: SignUp,
    /// Let only accounts and their bots play
    #[arg(long, env = "PARLOR_NO_GUESTS", value_parser = BoolishValueParser::new())]
    no_guests: bool,
    /// An OpenID Connect provider to sign on with; register PUBLIC_URL/sign-on there
    #[arg(long, env = "PARLOR_OIDC_ISSUER", value_name = "URL", requires = "oidc_client_id")]
    oidc_issuer: Option<String>,
    /// What the provider calls this server
    #[arg(long, env = "PARLOR_OIDC_CLIENT_ID", value_name = "ID", requires = "oidc_issuer")]
    oidc_client_id: Option<String>,
    /// A file that holds the client's secret, unless PARLOR_OIDC_SECRET does
    #[arg(long, env = "PARLOR_OIDC_SECRET_FILE", value_name = "FILE", requires = "oidc_issuer")]
    oidc_secret_file: Option<PathBuf>,
    /// What users call the provider [default: its host]
    #[arg(long, env = "PARLOR_OIDC_NAME", value_name = "TEXT", requires = "oidc_issuer")]
    oidc_name: Option<String>,
    /// Sign on only users with a verified address at this domain; may be given more than once
    #[arg(
        long,
        env = "PARLOR_OIDC_DOMAIN",
        value_name = "DOMAIN",
        value_delimiter = ',',
        requires = "oidc_issuer"
    )]
    oidc_domain: Vec<String>,
    /// Who may make an account through the provider [default: as --sign-up]
    #[arg(
        long,
        env = "PARLOR_OIDC_SIGN_UP",
        value_name = "WHO",
        requires = "oidc_issuer",
        ignore_case = true
    )]
    oidc_sign_up: Option<SignUp>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SignUp {
    /// Anyone
    Open,
    /// Whoever has an invitation link
    Invited,
    /// Nobody
    Closed,
}

impl From<SignUp> for SignUpMode {
    fn from(choice: SignUp) -> SignUpMode {
        match choice {
            SignUp::Open => SignUpMode::Open,
            SignUp::Invited => SignUpMode::Invited,
            SignUp::Closed => SignUpMode::Closed,
        }
    }
}

impl Entry {
    pub(super) fn configure(self, config: &mut Config) -> anyhow::Result<()> {
        config.sign_up = self.sign_up.into();
        config.guests = !self.no_guests;
        if let Some((issuer, client_id)) = self.oidc_issuer.zip(self.oidc_client_id) {
            let mut sign_on = SignOnConfig::new(issuer, client_id);
            sign_on.client_secret = read_secret(self.oidc_secret_file)?;
            sign_on.name = self.oidc_name;
            sign_on.domains = self.oidc_domain;
            sign_on.sign_up = self.oidc_sign_up.map(Into::into);
            config.sign_on = Some(sign_on);
        }
        Ok(())
    }
}

fn read_secret(file: Option<PathBuf>) -> anyhow::Result<Option<String>> {
    let Some(file) = file else {
        return Ok(std::env::var(SECRET_VARIABLE).ok().filter(|secret| !secret.is_empty()));
    };
    let shown = file.display();
    let text = std::fs::read_to_string(&file)
        .with_context(|| format!("cannot read {shown} as UTF-8 text"))?;
    let secret = text.trim_start_matches('\u{feff}').trim();
    ensure!(secret.lines().count() == 1, "{shown} must hold the secret alone, on one line");
    Ok(Some(secret.to_owned()))
}
