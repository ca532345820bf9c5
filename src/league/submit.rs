use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use parlor_api::{Code, Credentials, Entry, EntryState, League, Submitted};
use parlor_arena::Source;
use parlor_bots::printable;
use reqwest::Method;
use serde_json::json;

use super::http::{Api, Failure};
use crate::games::file::display;
use crate::games::{print, tell};
use crate::online::DEFAULT_SERVER;

/// As the server has it.
const LARGEST_MIB: u64 = 8;
const BETWEEN_LOOKS: Duration = Duration::from_millis(300);
/// After this many, it asks whether anything is going to check the entry.
const LOOKS_BEFORE_ASKING_WHY: u32 = 10;

/// Upload an entry to a league, and wait for its check
#[derive(clap::Args)]
#[command(after_help = "It exits with 1 if the entry fails. Your last good entry then plays on.

Examples:
  parlor submit kitten-sky-lamp bot.py --server https://games.example.org
  parlor submit kitten-sky-lamp my-bot/")]
pub(crate) struct Submit {
    /// The league's three words
    #[arg(value_parser = crate::online::code)]
    code: Code,
    /// A source file, a folder or a zip
    path: PathBuf,
    /// The server's address
    #[arg(long, env = "PARLOR_SERVER", default_value = DEFAULT_SERVER, value_name = "URL")]
    server: String,
    /// Your account's token [default: ask for your email address and password]
    #[arg(long, env = "PARLOR_TOKEN", hide_env_values = true)]
    token: Option<String>,
}

/// Its name and its bytes. A folder is zipped, without its clutter.
fn read(path: &Path) -> anyhow::Result<(String, Vec<u8>)> {
    let name = path.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if path.is_dir() {
        let zip = parlor_arena::Entry::read(&Source::at(path, &Arc::default())?)?.to_zip()?;
        ensure!(zip.len() as u64 <= LARGEST_MIB << 20, "it is over {LARGEST_MIB} MiB when zipped");
        return Ok((format!("{name}.zip"), zip));
    }
    ensure!(path.metadata()?.len() <= LARGEST_MIB << 20, "it is over {LARGEST_MIB} MiB");
    Ok((name, std::fs::read(path)?))
}

fn sign_in(api: &Api) -> anyhow::Result<String> {
    ensure!(
        io::stdin().is_terminal(),
        "give your account's token with --token or PARLOR_TOKEN, or run this in a terminal to sign in"
    );
    eprint!("Your email address at {}: ", api.url);
    let email = io::stdin().lines().next().transpose()?.unwrap_or_default();
    let password = rpassword::prompt_password("Your password: ")?;
    let request = api
        .request(Method::POST, "/session")
        .json(&json!({"email": email.trim(), "password": password}));
    Ok(Api::send(request)?.json::<Credentials>()?.token)
}

impl Submit {
    pub(super) fn run(self) -> anyhow::Result<()> {
        let (name, bytes) =
            read(&self.path).with_context(|| format!("cannot submit {}", display(&self.path)))?;
        let mut api = Api::new(&self.server, self.token.as_deref().unwrap_or_default())?;
        if self.token.is_some() {
            return self.submit(&api, &name, bytes);
        }
        api.token = sign_in(&api)?;
        let outcome = self.submit(&api, &name, bytes);
        // If this fails, the token expires unused.
        let _ = Api::send(api.request(Method::DELETE, "/session"));
        outcome
    }

    fn submit(&self, api: &Api, name: &str, bytes: Vec<u8>) -> anyhow::Result<()> {
        let league = format!("/leagues/{}", self.code.slug());
        let request =
            api.request(Method::POST, &format!("{league}/entries")).query(&[("name", name)]);
        let submitted: Submitted = Api::send(request.body(bytes))?.json()?;
        tell(format!("The server has {}. Waiting for its check…", printable(name)));
        let entry = wait_for_check(api, &league, &submitted.id)?;
        if entry.state != EntryState::Ready {
            bail!(
                "version {} cannot play, and any earlier good one plays on: {}",
                entry.version,
                printable(&entry.log)
            );
        }
        let page = format!("{}/league/{}", api.url, self.code.slug());
        Ok(print(format_args!(
            "Version {} is ready, and plays from now on. Follow it at {page}\n",
            entry.version
        ))?)
    }
}

fn wait_for_check(api: &Api, league: &str, id: &str) -> anyhow::Result<Entry> {
    let mut looks = 0;
    loop {
        match Api::send(api.request(Method::GET, &format!("/entries/{id}")))
            .and_then(|it| Ok(it.json::<Entry>()?))
        {
            Ok(entry) if entry.state != EntryState::Queued => return Ok(entry),
            Ok(_) | Err(Failure::Away(_)) => {}
            Err(failure) => return Err(failure.into()),
        }
        looks += 1;
        if looks == LOOKS_BEFORE_ASKING_WHY {
            let league = Api::send(api.request(Method::GET, league))
                .ok()
                .and_then(|it| it.json::<League>().ok());
            for sentence in league.into_iter().flat_map(|league| league.missing) {
                tell(format!(
                    "note: {} Your upload is safe, so you can stop waiting.",
                    printable(&sentence)
                ));
            }
        }
        sleep(BETWEEN_LOOKS);
    }
}
