//! Starting a match or a tournament.

use std::time::Duration;

use parlor_api::{ContestState, Kind, LobbyId, OnTimeout, Player, PlayerId, Settings, Start};
use parlor_contest::Format;
use parlor_rules::Rules;

use super::contest::{ContestConfig, ContestRow};
use super::rows::{LobbyRow, Members};
use super::{Lobbies, advance, queries, settings};
use crate::accounts::queries as accounts;
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;
use crate::time::Timestamp;

/// Contests in which house players meet need nobody's attention, so a host may have only a few.
const MOST_SPONSORED: u32 = 4;
const RETRY_SPONSORING_AFTER: Duration = Duration::from_mins(1);

impl Lobbies {
    pub(crate) async fn start(
        &self,
        id: &LobbyId,
        caller: &PlayerId,
        mut start: Start,
    ) -> Result<()> {
        let (mut tx, lobby) = self.begin_as_host(id, caller).await?;
        if let Some(mut last) = queries::latest_contest(&mut tx, id).await? {
            if lobby.has_strangers {
                let members = queries::members(&mut tx, id).await?;
                start = same_game_again(&lobby, &members, &last, start)?;
            }
            ensure_over(&mut tx, &mut last).await?;
        }
        let settings = lobby.settings.clone();
        self.insert_contest(&mut tx, lobby, settings, start).await?;
        self.commit_and_advance(tx, id).await
    }

    /// The caller holds the lobby's lock, and advances it afterwards.
    pub(super) async fn insert_contest(
        &self,
        db: &mut Db,
        mut lobby: LobbyRow,
        settings: Settings,
        start: Start,
    ) -> Result<()> {
        let latest = self.services.scripts.latest(lobby.ruleset);
        if latest != lobby.ruleset && !queries::is_pinned(db, &lobby.id).await? {
            lobby.ruleset = latest;
        }
        let members = queries::members(db, &lobby.id).await?;
        let mut config = configure(&lobby, &members, settings, start)?;
        let players: Vec<_> = config.players.iter().map(|player| &player.id).collect();
        config.accounts = Some(accounts::accounts_of(db, &players).await?);
        if config.settings.rated {
            ensure_ratable(db, &config.players).await?;
        }
        let sponsor = is_unattended(&config).then_some(&lobby.host);
        if let Some(sponsor) = sponsor
            && self.services.limits.are_on()
            && queries::count_sponsored(db, sponsor).await? >= MOST_SPONSORED
        {
            let what = "contests between house players at once";
            return Err(Problem::too_many(what, RETRY_SPONSORING_AFTER));
        }
        let contest = ContestRow {
            lobby: lobby.id.clone(),
            number: lobby.starts + 1,
            state: ContestState::Playing,
            round: 0,
            released_round: if config.settings.paced { 1 } else { u32::MAX },
            withdrawn: Vec::new(),
            departures: Vec::new(),
            rematch: Vec::new(),
            revision: 0,
            started_at: Timestamp::now(),
            ended_at: None,
            config,
        };
        queries::insert_contest(db, &contest, sponsor).await?;
        lobby.starts = contest.number;
        lobby.waiting_at = None;
        Ok(queries::save_lobby(db, &lobby).await?)
    }
}

/// All that the host may start between strangers. The other moves first this time.
fn same_game_again(
    lobby: &LobbyRow,
    members: &Members,
    last: &ContestRow,
    wanted: Start,
) -> Result<Start> {
    if wanted.shared_screen || lobby.settings.clone().with(wanted.settings) != lobby.settings {
        lobby.ensure_no_strangers()?;
    }
    let mut players: Vec<&Player> = members.players().collect();
    // By name, which stays when a seat passes to another id.
    players.sort_by_key(|player| player.name == last.name_of(0));
    let players = players.into_iter().map(|player| player.id.clone()).collect();
    Ok(Start { players: Some(players), ..Start::default() })
}

/// Its last game may have ended so lately that the contest does not know yet.
pub(super) async fn ensure_over(db: &mut Db, contest: &mut ContestRow) -> Result<()> {
    let has_open_matches = !queries::open_matches(db, contest).await?.is_empty();
    if has_open_matches || contest.is_live() && !advance::next_round(db, contest).await?.is_empty()
    {
        refuse!(
            AlreadyStarted,
            "This lobby's games are still in play. Wait for them to end, or stop them."
        );
    }
    if contest.is_live() {
        contest.end(ContestState::Finished);
        queries::save_contest(db, contest).await?;
    }
    Ok(())
}

fn configure(
    lobby: &LobbyRow,
    members: &Members,
    settings: Settings,
    start: Start,
) -> Result<ContestConfig> {
    let mut settings = settings.with(start.settings);
    settings::check(lobby.ruleset, &settings)?;
    let mut players = match &start.players {
        Some(ids) => chosen(members, ids)?,
        None => members.players().cloned().collect(),
    };
    if start.shared_screen {
        if lobby.ruleset.is_hidden() {
            refuse!(
                Invalid,
                "One screen cannot hide anything, so {} needs one for each player.",
                lobby.ruleset.title()
            );
        }
        players = match &players[..] {
            [only] if only.kind == Kind::Human && !settings.rated => vec![only.clone(); 2],
            _ => refuse!(Invalid, "A shared screen takes exactly one person, and is never rated."),
        };
    }
    settings.format = format(lobby.ruleset, settings.format, players.len())?;
    let seats = if settings.format.is_some() { 2 } else { players.len() };
    settings::check_opening(lobby.ruleset, seats as u8, &settings)?;
    if settings.format.is_some() {
        settings.on_timeout = OnTimeout::Lose;
    } else if start.players.is_none() {
        // They take turns to move first, from one start to the next.
        players.rotate_left(lobby.starts as usize % seats);
    }
    let takes_openings =
        |index: &usize| members.get(&players[*index].id).is_some_and(|it| it.takes_openings);
    Ok(ContestConfig {
        ruleset: lobby.ruleset,
        host: lobby.host.clone(),
        taking_openings: (0..players.len()).filter(takes_openings).collect(),
        players,
        settings,
        accounts: None,
        seed: rand::random(),
        has_strangers: lobby.has_strangers,
    })
}

fn chosen(members: &Members, ids: &[PlayerId]) -> Result<Vec<Player>> {
    let mut players: Vec<Player> = Vec::new();
    for id in ids {
        let Some(member) = members.players().find(|member| member.id == *id) else {
            refuse!(Invalid, "One of those players is not in this lobby. They must join first.");
        };
        if players.contains(member) {
            refuse!(Invalid, "{} is named twice among the players.", member.name);
        }
        players.push(member.clone());
    }
    Ok(players)
}

/// None for a single match.
fn format(ruleset: Rules, wanted: Option<Format>, players: usize) -> Result<Option<Format>> {
    let title = ruleset.title();
    let fewest = usize::from(*ruleset.seats().start());
    let most = usize::from(*ruleset.seats().end());
    if players < fewest {
        refuse!(
            Conflict,
            "{title} needs at least {fewest} to start, and there are {players}. Wait for someone to join, or add a house player."
        );
    }
    match wanted {
        _ if players <= most.min(2) => Ok(None),
        None if players <= most => Ok(None),
        _ if !ruleset.seats().contains(&2) => refuse!(
            Invalid,
            "{title} seats {most}, and has no tournaments, whose matches are for two."
        ),
        Some(format) => Ok(Some(format)),
        None if most == 2 => Ok(Some(Format::default())),
        None => refuse!(
            Invalid,
            "A table of {title} seats {most}. Choose fewer players, or a tournament format."
        ),
    }
}

/// Whether house players will meet each other.
fn is_unattended(config: &ContestConfig) -> bool {
    let house_players = config.players.iter().filter(|player| player.house.is_some()).count();
    match config.settings.format {
        Some(_) => house_players > 1,
        None => house_players == config.players.len(),
    }
}

pub(super) async fn ensure_ratable(db: &mut Db, players: &[Player]) -> Result<()> {
    let unrated = accounts::without_account(db, players).await?;
    if let Some(player) = players.iter().find(|player| unrated.contains(&player.id)) {
        refuse!(
            Invalid,
            "Rated games are for accounts and their bots, and {} is neither. Switch rating off, or leave them out.",
            player.name
        );
    }
    Ok(())
}
