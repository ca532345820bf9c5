//! Finding a league, and who may do and see what there.

use parlor_api::{Code, PlayerId};

use super::rows::{EntryRow, LeagueRow, MemberRow, TeamRow};
use super::{Leagues, queries};
use crate::ids;
use crate::limits::{Address, Guess};
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;

/// A member of a league, or one of its staff.
pub(crate) struct Insider {
    pub(super) league: LeagueRow,
    pub(super) player: PlayerId,
    pub(super) member: Option<MemberRow>,
    pub(super) is_staff: bool,
}

/// One of a league's staff.
pub(crate) struct Staff(pub(super) Insider);

impl Insider {
    /// None for anyone else.
    pub(super) async fn find(
        db: &mut Db,
        league: LeagueRow,
        player: &PlayerId,
    ) -> Result<Option<Insider>> {
        let member = queries::member_who_is(db, &league.id, player).await?;
        let is_staff = queries::is_staff(db, &league.id, player).await?;
        let insider = Insider { league, player: player.clone(), member, is_staff };
        Ok((insider.is_staff || insider.member.is_some()).then_some(insider))
    }

    /// For what is named by its own id. To an outsider, it does not exist.
    pub(super) async fn of_league(
        db: &mut Db,
        league: &str,
        player: &PlayerId,
        what: &str,
    ) -> Result<Insider> {
        let league = queries::league(db, league).await?.ok_or_else(|| Problem::not_found(what))?;
        Insider::find(db, league, player).await?.ok_or_else(|| Problem::not_found(what))
    }

    pub(crate) fn into_staff(self) -> Result<Staff> {
        if !self.is_staff {
            refuse!(Forbidden, "Only this league's staff can do this.");
        }
        Ok(Staff(self))
    }

    /// Whether they may see that team's code, logs and members.
    pub(super) fn is_inside(&self, team: &str) -> bool {
        self.is_staff || self.member.as_ref().is_some_and(|member| member.team == team)
    }

    pub(super) fn name_of(&self, team: &TeamRow) -> String {
        let is_shown = self.league.settings.show_names || self.is_inside(&team.id);
        if is_shown { team.name.clone() } else { team.alias() }
    }

    /// As it is called in a game.
    pub(super) fn name_of_entry(&self, entry: &EntryRow, team: &TeamRow) -> String {
        match team.is_of_staff() {
            true => entry.name_as_opponent(),
            false => format!("{} v{}", self.name_of(team), entry.version),
        }
    }

    /// Read again, since the caller holds the league's lock only now.
    pub(super) async fn own_team(&self, db: &mut Db) -> Result<TeamRow> {
        let Some(member) = queries::member_who_is(db, &self.league.id, &self.player).await? else {
            refuse!(Forbidden, "You are in no team of this league. Join it first.");
        };
        team(db, &self.league, &member.team).await
    }
}

pub(super) async fn team(db: &mut Db, league: &LeagueRow, id: &str) -> Result<TeamRow> {
    queries::team(db, &league.id, id).await?.ok_or_else(|| Problem::not_found("team"))
}

/// An entry of this league. The id may be any text.
pub(super) async fn entry(db: &mut Db, league: &LeagueRow, id: &str) -> Result<EntryRow> {
    let found = if ids::is_id(id) { queries::entry(db, id).await? } else { None };
    found
        .filter(|entry| entry.league == league.id)
        .ok_or_else(|| Problem::not_found("entry in this league"))
}

impl Leagues {
    /// Only by its code, which is what lets an account join.
    pub(crate) async fn find(&self, text: &str, address: Address) -> Result<LeagueRow> {
        let Some(code) = Code::parse(text) else {
            refuse!(NotFound, "A league's code is three words, such as kitten sky lamp.");
        };
        let guesses = &self.services.limits.guesses;
        let guess = Guess::code(address);
        guesses.allow(&guess)?;
        let found = queries::league(&mut self.services.store.read().await?, code.slug()).await?;
        let Some(league) = found else {
            guesses.note_wrong(&guess).await?;
            refuse!(NotFound, "No league has the code \"{code}\". Check the three words.");
        };
        Ok(league)
    }

    pub(crate) async fn insider(&self, league: &LeagueRow, player: &PlayerId) -> Result<Insider> {
        let mut db = self.services.store.read().await?;
        let league = queries::league(&mut db, &league.id)
            .await?
            .ok_or_else(|| Problem::not_found("league"))?;
        let Some(insider) = Insider::find(&mut db, league, player).await? else {
            refuse!(
                Forbidden,
                "You are not in this league. Join it first, by typing its three words on the site's home page."
            );
        };
        Ok(insider)
    }

    /// An entry, for its own team or the staff.
    pub(super) async fn own_entry(
        &self,
        id: &str,
        player: &PlayerId,
    ) -> Result<(Insider, EntryRow)> {
        let mut db = self.services.store.read().await?;
        let entry =
            queries::entry(&mut db, id).await?.ok_or_else(|| Problem::not_found("entry"))?;
        let insider = Insider::of_league(&mut db, &entry.league, player, "entry").await?;
        if !insider.is_inside(&entry.team) {
            refuse!(Forbidden, "Only its own team and the staff can see an entry.");
        }
        Ok((insider, entry))
    }
}
