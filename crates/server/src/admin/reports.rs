//! The queue of names and titles that people have objected to.

use std::collections::HashMap;

use parlor_api::{Act, Kind, LobbyId, ManagedPlayer, NewReport, Player, PlayerId, Report};

use super::queries::{self, ReportRow, Subject};
use super::{Admin, Administration};
use crate::accounts::queries as accounts;
use crate::limits::Address;
use crate::lobby::moderation;
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;
use crate::time::Timestamp;
use crate::{ids, text};

const LONGEST_REASON: usize = 300;
/// More would tell an administrator nothing.
const MOST_OF_ONE_THING: u32 = 20;
/// The queue is not paged.
const MOST_WAITING: u32 = 2_000;

/// The server reads the words itself, so nobody can be reported for what they never wrote.
async fn read_subject(db: &mut Db, report: &NewReport) -> Result<(String, String, PlayerId)> {
    let mut given =
        report.player.iter().map(PlayerId::as_str).chain(report.lobby.iter().map(LobbyId::as_str));
    if !given.all(ids::is_id) {
        return Err(Problem::not_found("player or lobby"));
    }
    match (&report.player, &report.lobby) {
        (Some(id), lobby) => {
            let player = accounts::managed_player(db, id)
                .await?
                .ok_or_else(|| Problem::not_found("player"))?;
            let name_there = match lobby {
                Some(lobby) => moderation::name_in(db, lobby, id).await?,
                None => None,
            };
            Ok((id.to_string(), name_there.unwrap_or(player.player.name), id.clone()))
        }
        (None, Some(lobby)) => match moderation::title_and_host(db, lobby).await? {
            (title, _) if title.is_empty() => refuse!(Conflict, "This lobby has no title."),
            (title, host) => Ok((lobby.to_string(), title, host)),
        },
        (None, None) => refuse!(Invalid, "Name a player or a lobby to report."),
    }
}

impl Administration {
    pub(crate) async fn report(
        &self,
        reporter: Option<&PlayerId>,
        address: Address,
        report: NewReport,
    ) -> Result<()> {
        let reason = text::line("reason", &report.reason, LONGEST_REASON)?;
        let mut tx = self.store.begin().await?;
        if !accounts::has_an_admin(&mut tx).await? {
            refuse!(Conflict, "This site has no administrator to read a report.");
        }
        let (subject, text, player) = read_subject(&mut tx, &report).await?;
        if queries::count_reports_of(&mut tx, &subject, &text).await? >= MOST_OF_ONE_THING {
            return Ok(());
        }
        if queries::count_reports(&mut tx).await? >= MOST_WAITING {
            refuse!(Conflict, "Too many reports are waiting. Use the site's contact instead.");
        }
        let reporter =
            reporter.map_or_else(|| ids::hash(format!("{subject} {address}")), PlayerId::to_string);
        let row = ReportRow { id: ids::id(), subject, text, player, reason, at: Timestamp::now() };
        queries::insert_report(&mut tx, &row, &reporter).await?;
        Ok(tx.commit().await?)
    }

    /// Oldest first, with those of one name or title together.
    pub(crate) async fn reports(&self, _: &Admin) -> Result<Vec<Report>> {
        let mut db = self.store.read().await?;
        let rows = queries::reports(&mut db).await?;
        let ids: Vec<PlayerId> = rows.iter().map(|row| row.player.clone()).collect();
        let players = accounts::managed_players(&mut db, &ids).await?;
        let players: HashMap<&PlayerId, &ManagedPlayer> =
            players.iter().map(|it| (&it.player.id, it)).collect();

        let mut reports: Vec<Report> = Vec::new();
        let mut places = HashMap::new();
        for row in &rows {
            let place = *places.entry((&row.subject, &row.text)).or_insert(reports.len());
            if place == reports.len() {
                let player =
                    players.get(&row.player).map_or_else(|| deleted(&row.player), |&it| it.clone());
                reports.push(first_report(row, player));
            }
            reports[place].count += 1;
            reports[place].reasons.extend(Some(row.reason.clone()).filter(|it| !it.is_empty()));
        }
        Ok(reports)
    }

    /// One that another administrator has just dealt with is passed over.
    pub(crate) async fn dismiss(&self, admin: &Admin, id: &str) -> Result<()> {
        let mut tx = self.begin(admin).await?;
        if let Some((subject, text)) = queries::delete_report(&mut tx, id).await? {
            let subject = Subject { id: &subject, name: &text };
            queries::log(&mut tx, Some(&admin.0), Act::DismissReport, subject, "").await?;
        }
        Ok(tx.commit().await?)
    }
}

fn first_report(row: &ReportRow, player: ManagedPlayer) -> Report {
    Report {
        id: row.id.clone(),
        text: row.text.clone(),
        lobby: (row.subject != row.player.as_str()).then(|| row.subject.clone().into()),
        player,
        count: 0,
        reasons: Vec::new(),
        at: row.at.millis(),
    }
}

/// A title outlasts its host.
fn deleted(id: &PlayerId) -> ManagedPlayer {
    ManagedPlayer {
        player: Player {
            id: id.clone(),
            name: "Deleted player".into(),
            kind: Kind::Human,
            house: None,
            guest: false,
        },
        email: None,
        role: None,
        owner: None,
        has_password: false,
        has_sign_on: false,
        ban: None,
        created_at: 0,
    }
}
