//! Where a command's scripts come from: a path, a file of records or a server.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use parlor_client::Client;
use parlor_rules::{Rules, Ruleset, Script, ScriptRef, scripts_named_in};

use parlor_text::table::one_line;

/// A loaded script stays in memory, so one file brings only so many.
const MOST_FROM_A_FILE: usize = 1000;
const PATIENCE: Duration = Duration::from_secs(10);

pub(crate) fn is_a_script_file(text: &str) -> bool {
    text.to_ascii_lowercase().ends_with(".js")
}

/// Reads a RULESET argument.
pub(crate) fn rules(text: &str) -> Result<Rules, String> {
    match is_a_script_file(text) {
        true => load(Path::new(text)).map(Rules::Script).map_err(|cause| format!("{cause:#}")),
        false => text.parse().map_err(|cause| format!("{cause}, or give a script's .js file")),
    }
}

pub(crate) fn load(path: &Path) -> anyhow::Result<&'static Script> {
    let mut source = String::new();
    let read = File::open(path)
        .and_then(|file| file.take(Script::LARGEST as u64 + 1).read_to_string(&mut source));
    let name = one_line(&path.to_string_lossy());
    read.with_context(|| format!("cannot read {name} as UTF-8 text"))?;
    Script::load(&source).context(name)
}

/// Loads the scripts whose text is in a file of records, and returns those that are still not at hand.
pub(crate) fn load_scripts_in(file: &[u8]) -> Vec<ScriptRef> {
    let mut named = scripts_named_in(file);
    named.truncate(MOST_FROM_A_FILE);
    for source in named.iter().filter_map(|script| script.source.as_ref()) {
        // If it does not load, or has been altered, its games are reported as damaged.
        let _ = Script::load(source);
    }
    named.retain(|script| script.sha256.as_deref().and_then(Script::find).is_none());
    named
}

/// What a server's lobby or game is of. A script that is not at hand is fetched from there.
pub(crate) async fn fetch(
    client: &Client,
    ruleset: Ruleset,
    script: Option<&ScriptRef>,
) -> anyhow::Result<Rules> {
    if let Some(sha256) = script.and_then(|script| script.sha256.as_deref())
        && Script::find(sha256).is_none()
    {
        let source = client.script(sha256).await?.source.unwrap_or_default();
        let loaded =
            Script::load(&source).context("the server's script does not load; upgrade Parlor")?;
        ensure!(
            loaded.sha256() == sha256,
            "the server has sent another script than the one that was asked for"
        );
    }
    Ok(Rules::resolve(ruleset, script)?)
}

/// As [`fetch`], for a command that has no other business with a server and does not wait for one.
pub(crate) fn fetch_now(server: &str, script: &ScriptRef) -> anyhow::Result<Rules> {
    let client = Client::new(server)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let fetching = fetch(&client, Ruleset::Script, Some(script));
        tokio::time::timeout(PATIENCE, fetching).await.context("the server does not answer")?
    })
}
