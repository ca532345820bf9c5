//! Reading a league's games, and the logs of one's own bots.

use std::collections::{HashMap, HashSet};

use parlor_api::{EntryGame, EntryGames, LeagueGame, PlayerId};
use parlor_rules::{Record, Seat};

use super::queries::{self, GameRow, ListedGame};
use super::{Insider, Leagues, Staff, access};
use crate::problem::{Problem, Result};
use crate::store::Db;
use crate::text;

const PAGE: usize = 50;
/// How many games are in memory at a time in a download.
const GAMES_AT_ONCE: u32 = 512;

/// What someone may call some entries, and which of those are their own.
#[derive(Default)]
pub(super) struct Names {
    by_entry: HashMap<String, String>,
    own: HashSet<String>,
}

impl Names {
    pub(super) fn of(&self, entries: &[String]) -> Vec<String> {
        entries.iter().map(|entry| self.by_entry.get(entry).cloned().unwrap_or_default()).collect()
    }

    fn record_of(&self, game: GameRow) -> Record {
        let mut record = game.record;
        for (player, name) in record.players.iter_mut().zip(self.of(&game.entries)) {
            player.name = name;
        }
        record
    }
}

pub(super) async fn names(
    db: &mut Db,
    insider: &Insider,
    entries: HashSet<&String>,
) -> Result<Names> {
    let ids: Vec<String> = entries.into_iter().cloned().collect();
    let mut names = Names::default();
    for entry in queries::entries(db, &ids).await? {
        let team = access::team(db, &insider.league, &entry.team).await?;
        if insider.is_inside(&team.id) {
            names.own.insert(entry.id.clone());
        }
        names.by_entry.insert(entry.id.clone(), insider.name_of_entry(&entry, &team));
    }
    Ok(names)
}

impl Leagues {
    pub(crate) async fn games_of(
        &self,
        entry: &str,
        player: &PlayerId,
        after: Option<&str>,
    ) -> Result<EntryGames> {
        let (insider, entry) = self.own_entry(entry, player).await?;
        let mut db = self.services.store.read().await?;
        // A tilde sorts after every place. One more than a page tells whether another follows.
        let mut games =
            queries::games_of(&mut db, &entry.id, after.unwrap_or("~"), PAGE as u32 + 1).await?;
        let next = (games.len() > PAGE).then(|| games[PAGE - 1].own.place());
        games.truncate(PAGE);
        let names =
            names(&mut db, &insider, games.iter().flat_map(|game| &game.entries).collect()).await?;
        let view = |game: ListedGame| EntryGame {
            players: names.of(&game.entries),
            id: game.own.game,
            stage: game.stage,
            seat: Seat(game.own.seat as u8),
            outcome: game.own.outcome,
            score: game.own.score,
            forfeit: game.own.forfeit,
            at: game.at.millis(),
        };
        Ok(EntryGames { games: games.into_iter().map(view).collect(), next })
    }

    pub(crate) async fn game(&self, id: &str, player: &PlayerId) -> Result<LeagueGame> {
        let mut db = self.services.store.read().await?;
        let game = queries::game(&mut db, id).await?.ok_or_else(|| Problem::not_found("game"))?;
        let insider = Insider::of_league(&mut db, &game.league, player, "game").await?;
        let names = names(&mut db, &insider, game.entries.iter().collect()).await?;
        let seats = (0..).map(Seat).zip(&game.entries);
        let own_seats: Vec<Seat> =
            seats.filter(|(_, entry)| names.own.contains(*entry)).map(|(seat, _)| seat).collect();
        let mut logs = queries::logs_of(&mut db, id).await?;
        logs.retain(|log| own_seats.contains(&log.seat));
        logs.sort_by_key(|log| log.ply);
        Ok(LeagueGame {
            id: game.id.clone(),
            league: insider.league.code.replace('-', " "),
            stage: game.stage,
            record: names.record_of(game),
            logs,
            own_seats,
        })
    }

    /// The records of some games that follow `after`, one a line, and the last of those games.
    pub(crate) async fn records(
        &self,
        staff: &Staff,
        after: &str,
    ) -> Result<(String, Option<String>)> {
        let mut db = self.services.store.read_for_export().await?;
        let games = queries::games_after(&mut db, &staff.0.league.id, after, GAMES_AT_ONCE).await?;
        let names =
            names(&mut db, &staff.0, games.iter().flat_map(|game| &game.entries).collect()).await?;
        let last = games.last().map(|game| game.id.clone());
        let mut lines = String::new();
        for game in games {
            let stage = text::word(&game.stage);
            let mut record = names.record_of(game);
            record.remark = Some(stage);
            let record =
                if after.is_empty() && lines.is_empty() { record.with_source() } else { record };
            lines += &serde_json::to_string(&record).map_err(Problem::internal)?;
            lines.push('\n');
        }
        Ok((lines, last))
    }
}
