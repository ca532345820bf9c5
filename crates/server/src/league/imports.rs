//! Bringing in a roster, or what a course site hands over.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use axum::body::Bytes;
use parlor_api::{Imported, LeagueState, PlayerId};
use parlor_arena::{Download, Entry, Roster, Student, Submission, Work};

use super::members::LONGEST_STUDENT_ID;
use super::rows::{LeagueRow, MemberRow};
use super::team_rows;
use super::uploads::{self, Inspected, LARGEST_UPLOAD};
use super::{Leagues, Staff, access, queries};
use crate::accounts::queries as accounts;
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;
use crate::{ids, text};

pub(crate) const LARGEST_DOWNLOAD: usize = 64 << 20;
const LONGEST_NAME: usize = 80;

/// A league's members, each with all that they may be known by.
struct Class {
    members: Vec<MemberRow>,
    roster: Roster,
    /// By the key of an id or an address.
    by_id: HashMap<String, Vec<usize>>,
}

impl Class {
    async fn read(db: &mut Db, league: &LeagueRow) -> Result<Class> {
        let members = queries::members(db, &league.id).await?;
        let players: Vec<PlayerId> =
            members.iter().filter_map(|member| member.player.clone()).collect();
        let accounts = accounts::managed_players(db, &players).await?;
        let emails: HashMap<PlayerId, String> =
            accounts.into_iter().filter_map(|it| Some((it.player.id, it.email?))).collect();
        let student = |member: &MemberRow| {
            let email = member.player.as_ref().and_then(|player| emails.get(player));
            let ids =
                [Some(&member.student_id), member.email_key.as_ref(), email].into_iter().flatten();
            Student {
                name: member.name.clone(),
                ids: ids.filter(|id| !id.is_empty()).cloned().collect(),
                team: None,
            }
        };
        let students: Vec<Student> = members.iter().map(student).collect();
        let mut by_id: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, student) in students.iter().enumerate() {
            for id in &student.ids {
                by_id.entry(text::key(id)).or_default().push(place);
            }
        }
        Ok(Class { by_id, members, roster: Roster { students } })
    }

    /// The member who has one of the student's ids. Anyone can type an id, so of several that have it,
    /// a row of the roster goes first, and then one with the student's name.
    fn find_by_id(&self, student: &Student) -> Option<usize> {
        let holders = student.ids.iter().find_map(|id| self.by_id.get(&text::key(id)))?;
        holders.iter().copied().max_by_key(|&place| {
            let member = &self.members[place];
            (member.is_on_roster(), text::key(&member.name) == text::key(&student.name))
        })
    }
}

async fn insert_member(
    db: &mut Db,
    league: &LeagueRow,
    name: &str,
    team: Option<String>,
    team_name: &str,
) -> Result<MemberRow> {
    let team = match team {
        Some(team) => team,
        None => {
            team_rows::insert_team(db, league, &text::excerpt(team_name, LONGEST_NAME)).await?.id
        }
    };
    let name = text::excerpt(name, LONGEST_NAME);
    Ok(MemberRow {
        id: ids::id(),
        team,
        player: None,
        name,
        student_id: String::new(),
        email_key: None,
    })
}

/// For each student of the roster, the member who they are: by an id or an address, or else by name.
fn match_roster(class: &Class, roster: &Roster) -> Vec<Work> {
    let known = class
        .members
        .iter()
        .map(|it| (it.name.as_str(), Some(it.student_id.as_str()).filter(|id| !id.is_empty())));
    let without_teams = Roster {
        students: roster.students.iter().map(|it| Student { team: None, ..it.clone() }).collect(),
    };
    let mut found = without_teams.assign(&known.collect::<Vec<_>>());
    for (place, student) in roster.students.iter().enumerate() {
        if let Some(member) = class.find_by_id(student) {
            found
                .iter_mut()
                .filter(|work| **work == Work::Own(member))
                .for_each(|work| *work = Work::Nothing);
            found[place] = Work::Own(member);
        }
    }
    found
}

async fn import_roster(db: &mut Db, league: &LeagueRow, roster: &Roster) -> Result<Imported> {
    let class = Class::read(db, league).await?;
    let found = match_roster(&class, roster);
    // A roster's team is that of the first of its students who is in one already.
    let mut teams: HashMap<String, String> = HashMap::new();
    for (student, work) in roster.students.iter().zip(&found) {
        if let (Some(name), Work::Own(place)) = (&student.team, work) {
            teams.entry(text::key(name)).or_insert_with(|| class.members[*place].team.clone());
        }
    }

    let mut imported = Imported::default();
    for (student, work) in roster.students.iter().zip(&found) {
        let team_key = student.team.as_deref().map(text::key);
        let team = team_key.as_ref().and_then(|key| teams.get(key)).cloned();
        let mut member = match work {
            Work::Own(place) => {
                imported.matched += 1;
                let member = class.members[*place].clone();
                if team.is_some_and(|team| team != member.team) {
                    imported.notes.push(format!(
                        "{} is in another team here than on the roster, and stays there.",
                        student.name
                    ));
                }
                member
            }
            Work::Unclear(_) => {
                imported.notes.push(format!(
                    "{} could be several people here, and is left out. Give them an id.",
                    student.name
                ));
                continue;
            }
            _ => {
                imported.added += 1;
                insert_member(
                    db,
                    league,
                    &student.name,
                    team,
                    student.team.as_ref().unwrap_or(&student.name),
                )
                .await?
            }
        };
        let (emails, others): (Vec<&String>, Vec<&String>) =
            student.ids.iter().partition(|id| id.contains('@'));
        let name = text::excerpt(&student.name, LONGEST_NAME);
        if member.is_on_roster() && text::key(&member.name) != text::key(&name) {
            imported.notes.push(format!("{} is now called {name}, as on the roster.", member.name));
        }
        member.name = name;
        if let Some(id) = others.first().or(emails.first()) {
            let id = text::excerpt(id, LONGEST_STUDENT_ID);
            if !member.student_id.is_empty() && !member.has_id(&id) {
                imported.notes.push(format!(
                    "{} had the id {}, and now has {id}, as on the roster.",
                    member.name, member.student_id
                ));
            }
            member.student_id = id;
        }
        member.email_key = Some(
            emails
                .first()
                .map(|email| text::email_key(&text::excerpt(email, 254)))
                .unwrap_or_default(),
        );
        queries::save_member(db, &league.id, &member).await?;
        if let Some(key) = team_key {
            teams.entry(key).or_insert(member.team);
        }
    }
    Ok(imported)
}

/// A submission as one zip of its own files.
fn inspect(submission: &Submission) -> std::io::Result<Inspected> {
    let entry = Entry::read(&submission.source);
    let bytes = entry.as_ref().map_or(Ok(Vec::new()), Entry::to_zip)?;
    let mut file = Inspected::new("entry.zip".into(), bytes.into(), &entry);
    if file.bytes.len() > LARGEST_UPLOAD {
        file.language = Err(format!("is over {} MiB when zipped", LARGEST_UPLOAD >> 20));
        file.bytes = Default::default();
    }
    Ok(file)
}

impl Leagues {
    /// Reads a file that was sent, by a reader that wants a path. The file lasts as long as the result.
    async fn read_sent<T: Send + 'static, E: std::fmt::Display>(
        &self,
        bytes: Bytes,
        read: impl FnOnce(&Path) -> Result<T, E> + Send + 'static,
    ) -> Result<(T, tempfile::NamedTempFile)> {
        let work = move || {
            let file = tempfile::NamedTempFile::new().map_err(Problem::internal)?;
            std::fs::write(&file, bytes).map_err(Problem::internal)?;
            match read(file.path()) {
                Ok(found) => Ok((found, file)),
                Err(cause) => refuse!(Invalid, "This file cannot be imported: {cause:#}."),
            }
        };
        self.pool.run(work).await?
    }

    pub(crate) async fn import_roster(
        &self,
        Staff(staff): &Staff,
        bytes: Bytes,
    ) -> Result<Imported> {
        let (roster, _) = self.read_sent(bytes, Roster::read).await?;
        let (mut tx, league) = self.begin(&staff.league.id).await?;
        let imported = import_roster(&mut tx, &league, &roster).await?;
        self.commit(tx).await?;
        Ok(imported)
    }

    /// Each submission is stored by itself, so an import that was cut short can be sent again.
    pub(crate) async fn import_download(
        &self,
        Staff(staff): &Staff,
        bytes: Bytes,
    ) -> Result<Imported> {
        let (download, _file) =
            self.read_sent(bytes, |path| Download::read(path, &Arc::default())).await?;
        let class = Class::read(&mut self.services.store.read().await?, &staff.league).await?;
        let names: Vec<_> =
            download.submissions.iter().map(|it| (it.name.as_str(), it.id.as_deref())).collect();
        let mut owners: HashMap<usize, Option<&MemberRow>> = HashMap::new();
        for (member, work) in class.members.iter().zip(class.roster.assign(&names)) {
            match work {
                Work::Own(place) => {
                    owners.insert(place, Some(member));
                }
                Work::Unclear(places) => {
                    for place in places {
                        owners.entry(place).or_default();
                    }
                }
                _ => {}
            }
        }

        let mut imported = Imported::default();
        imported.notes.extend(
            download
                .passed_over
                .iter()
                .map(|name| format!("{name} is not an entry, and was left out.")),
        );
        for (place, submission) in download.submissions.into_iter().enumerate() {
            match owners.get(&place) {
                Some(None) => imported.notes.push(format!(
                    "{} could be several people here, and is left out.",
                    submission.name
                )),
                owner => {
                    self.import_submission(
                        &staff.league,
                        submission,
                        owner.copied().flatten(),
                        &mut imported,
                    )
                    .await?
                }
            }
        }
        Ok(imported)
    }

    async fn import_submission(
        &self,
        league: &LeagueRow,
        submission: Submission,
        owner: Option<&MemberRow>,
        imported: &mut Imported,
    ) -> Result<()> {
        let (file, submission) = self.pool.run(move || (inspect(&submission), submission)).await?;
        let file = file.map_err(Problem::internal)?;
        let (mut tx, league) = self.begin(&league.id).await?;
        // The course site has judged who was late.
        if league.state != LeagueState::Open {
            refuse!(Conflict, "The final has begun, so no more entries can be imported.");
        }
        let team = match owner {
            Some(member) => {
                imported.matched += 1;
                member.team.clone()
            }
            None => {
                imported.added += 1;
                let mut member =
                    insert_member(&mut tx, &league, &submission.name, None, &submission.name)
                        .await?;
                member.student_id =
                    text::excerpt(&submission.id.unwrap_or_default(), LONGEST_STUDENT_ID);
                queries::save_member(&mut tx, &league.id, &member).await?;
                member.team
            }
        };
        if submission.is_late {
            imported.notes.push(format!("{} was handed in late.", submission.name));
        }
        let mut team = access::team(&mut tx, &league, &team).await?;
        let sha256 = ids::hash(&file.bytes);
        let earlier = queries::entries_of(&mut tx, &team.id).await?;
        if earlier.iter().all(|entry| entry.sha256 != sha256) {
            if earlier.iter().any(|entry| entry.submitter.is_some()) {
                imported.notes.push(format!(
                    "The team {} has uploads of its own. The file of {} takes their place, if it passes its check.",
                    team.name, submission.name
                ));
            }
            uploads::insert_entry(&mut tx, &league, &mut team, &file, None).await?;
            imported.entries += 1;
        }
        self.commit(tx).await
    }
}
