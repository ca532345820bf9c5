//! The search for live games, with its progress shown and its findings kept for the next.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use parlor_stake::{Contract, Error, Findings, Game, Listing};

use super::report;

/// How often a long search reports and saves, so that stopping it loses little.
const INTERVAL: Duration = Duration::from_secs(5);

pub(super) async fn live_games(contract: &Contract) -> Result<Vec<Game>, Error> {
    let file = cache_file(contract).await;
    let findings = file.as_deref().and_then(load).unwrap_or_default();
    let mut listing = Listing::begin(contract, findings).await?;
    let mut reported_at = Instant::now();
    let mut shown = Vec::new();
    let outcome = loop {
        match listing.advance().await {
            Ok(true) if reported_at.elapsed() < INTERVAL => continue,
            Ok(true) => reported_at = Instant::now(),
            Ok(false) => break Ok(listing.games()),
            Err(error) => break Err(error),
        }
        save(file.as_deref(), listing.findings());
        for game in listing.games().iter().filter(|game| !shown.contains(&game.creator)) {
            anstream::eprintln!("{}  {}", game.creator, report::standing(game, &contract.terms()));
        }
        shown = listing.games().iter().map(|game| game.creator).collect();
        anstream::eprintln!(
            "Searched {} blocks back, and an older game may be live. If you stop, the next search goes on from here.",
            listing.depth()
        );
    };
    save(file.as_deref(), listing.findings());
    outcome
}

async fn cache_file(contract: &Contract) -> Option<PathBuf> {
    let folder = dirs::cache_dir()?.join("parlor").join("stake");
    Some(folder.join(format!("{}.json", contract.fingerprint().await.ok()?)))
}

fn load(file: &Path) -> Option<Findings> {
    serde_json::from_slice(&fs::read(file).ok()?).ok()
}

/// A cache that cannot be written, or is cut short, only makes the next search longer.
fn save(file: Option<&Path>, findings: &Findings) {
    let (Some(file), Ok(json)) = (file, serde_json::to_vec(findings)) else { return };
    let _ = file.parent().map(fs::create_dir_all);
    let _ = fs::write(file, json);
}
