//! A row for everyone who is to have a result, best first. Every table and file is made from these.

use std::collections::HashMap;

use parlor_contest::{Encounter, Standing, fit_ratings};
use parlor_rules::Seat;
use serde::Serialize;

use super::contest::{Contest, Meeting, System};
use crate::workbench::field::{Alike, Bystander, Person, find_alike};
use crate::workbench::output::broken_games;

pub(super) const OK: &str = "ok";

pub(super) struct Standings {
    pub(super) rows: Vec<Row>,
    /// The fixed opponents' names.
    pub(super) against: Vec<String>,
    pub(super) alike: Vec<Alike>,
    /// Those, and whatever else a person should look at, a sentence each.
    pub(super) remarks: Vec<String>,
    pub(super) warnings: Vec<String>,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Row {
    /// Equals share one, and all who could not play share the last.
    pub(super) rank: u32,
    /// As the games have it, and so different for namesakes.
    pub(super) name: String,
    pub(super) id: Option<String>,
    pub(super) team: Option<String>,
    pub(super) late: bool,
    /// `ok`, or what is wrong.
    pub(super) status: String,
    /// Of matches in a format, and of games against fixed opponents.
    pub(super) points: f64,
    #[serde(flatten)]
    pub(super) count: Count,
    /// The share of the games' points.
    pub(super) score: f64,
    pub(super) rating: Option<Rating>,
    /// The score against each fixed opponent.
    pub(super) against: Vec<Option<f64>>,
    pub(super) hash: Option<String>,
    pub(super) notes: Vec<String>,
    /// As the person has it.
    #[serde(skip)]
    pub(super) own_name: String,
    /// Whose games these are.
    #[serde(skip)]
    pub(super) entrant: Option<usize>,
    /// Whether that is a team-mate's entry.
    #[serde(skip)]
    pub(super) is_shared: bool,
    #[serde(skip)]
    pub(super) standing: Option<Standing>,
}

/// A game that both forfeited is a loss for both.
#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Count {
    pub(super) games: u32,
    pub(super) wins: u32,
    pub(super) draws: u32,
    pub(super) losses: u32,
    pub(super) forfeits: u32,
}

/// With the ends of its 95% interval.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Rating {
    pub(super) rating: f64,
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Count {
    /// Adds a player's games of one match.
    pub(super) fn add(&mut self, meeting: &Meeting, player: usize) {
        for (index, game) in
            meeting.games.iter().enumerate().filter(|(_, game)| game.failure.is_none())
        {
            let seat = Seat(u8::from(meeting.seating(index)[1] == player));
            match game.result.winner {
                Some(winner) if winner == seat => self.wins += 1,
                None if game.result.has_verdict() => self.draws += 1,
                _ => self.losses += 1,
            }
            self.games += 1;
            self.forfeits += u32::from(game.forfeiters.contains(&seat));
        }
    }

    fn points(self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }

    fn score(self) -> Option<f64> {
        (self.games > 0).then(|| self.points() / f64::from(self.games))
    }
}

impl Row {
    fn of(person: &Person, name: &str, status: String, fixed: usize) -> Row {
        Row {
            name: name.to_owned(),
            own_name: person.name.clone(),
            id: person.id.clone(),
            team: person.team.clone(),
            late: person.is_late,
            status,
            against: vec![None; fixed],
            ..Row::default()
        }
    }
}

impl Standings {
    pub(super) fn of(contest: &Contest) -> Standings {
        let entrants = &contest.field.entrants;
        let fixed = contest.fixed().len();
        let alike = find_alike(entrants);
        let mut rows: Vec<Row> =
            (0..entrants.len()).map(|place| unplayed_row(contest, place)).collect();
        add_results(contest, &mut rows);
        for (number, group) in (1..).zip(&alike) {
            let note =
                format!("{} (group {number}, of {})", group.kind.words(), group.entrants.len());
            group.entrants.iter().for_each(|&place| rows[place].notes.push(note.clone()));
        }
        let warnings = warnings(contest, &rows);
        let last = 1 + rows.iter().filter(|row| row.rank > 0).count() as u32;
        let bystanders: Vec<Row> =
            contest.field.bystanders.iter().map(|it| bystander_row(it, &rows, fixed)).collect();
        rows.truncate(entrants.len() - fixed);
        rows.extend(bystanders);
        rows.iter_mut().filter(|row| row.rank == 0).for_each(|row| row.rank = last);
        rows.sort_by_key(|row| row.rank);
        let against = contest.fixed().map(|player| contest.entrant(player).name.clone()).collect();
        let groups = (1..)
            .zip(&alike)
            .map(|(number, group)| format!("Group {number}, {}", group.sentence()));
        let remarks = groups.chain(contest.field.remarks()).collect();
        Standings { rows, against, alike, remarks, warnings }
    }
}

fn unplayed_row(contest: &Contest, place: usize) -> Row {
    let entrant = &contest.field.entrants[place];
    let status = entrant.ready.as_ref().map_or_else(ToString::to_string, |_| OK.to_owned());
    Row {
        entrant: Some(place),
        hash: entrant.hash.clone().or_else(|| Some(entrant.identity()?.hash)),
        notes: entrant.notes.clone(),
        ..Row::of(&entrant.person, &entrant.name, status, contest.fixed().len())
    }
}

fn bystander_row(bystander: &Bystander, rows: &[Row], fixed: usize) -> Row {
    let person = &bystander.person;
    let name = parlor_text::table::one_line(&person.name);
    match &bystander.team_entry {
        Err(why) => Row::of(person, &name, parlor_text::table::one_line(why), fixed),
        Ok(place) => {
            let mut row = rows[*place].clone();
            row.notes.insert(0, format!("the team's entry, from {}", row.name));
            Row {
                name,
                own_name: person.name.clone(),
                id: person.id.clone(),
                team: person.team.clone(),
                is_shared: true,
                ..row
            }
        }
    }
}

/// `rows` has one for each entrant.
fn add_results(contest: &Contest, rows: &mut [Row]) {
    for meeting in &contest.matches {
        let [first, second] = meeting.pairing.players;
        rows[contest.players[first]].count.add(meeting, first);
        rows[contest.players[second]].count.add(meeting, second);
        if contest.fixed().contains(&second) {
            let mut count = Count::default();
            count.add(meeting, first);
            rows[contest.players[first]].against[second - contest.fixed().start] = count.score();
        }
    }
    let encounters: Vec<Encounter> = contest.matches.iter().map(encounter).collect();
    let anchors: Vec<usize> = contest.fixed().collect();
    for (&place, fit) in
        contest.players.iter().zip(fit_ratings(contest.players.len(), &encounters, &anchors))
    {
        let row = &mut rows[place];
        row.rating = fit.map(|fit| Rating {
            rating: fit.rating.round(),
            low: (fit.rating - fit.margin).round(),
            high: (fit.rating + fit.margin).round(),
        });
        row.score = row.count.score().unwrap_or(0.0);
        row.points = row.count.points();
        if row.count.games > 0 && row.count.forfeits == row.count.games {
            row.status = format!(
                "forfeited every game{}",
                first_forfeit(contest, place).unwrap_or_default()
            );
        }
    }
    add_ranks(contest, rows);
}

fn add_ranks(contest: &Contest, rows: &mut [Row]) {
    match contest.system {
        System::Format(tournament) => {
            for standing in tournament.table(&contest.history()).standings {
                let row = &mut rows[contest.players[standing.player]];
                row.rank = standing.rank;
                row.points = standing.points;
                row.standing = Some(standing);
            }
        }
        System::Gauntlet { students } => {
            let places = &contest.players[..students];
            let mut scores: Vec<f64> = places.iter().map(|&place| rows[place].score).collect();
            scores.sort_by(|one, other| other.total_cmp(one));
            for &place in places {
                rows[place].rank =
                    1 + scores.partition_point(|&score| score > rows[place].score) as u32;
            }
        }
    }
}

/// A game that somebody forfeited without a move says nothing of strength.
fn encounter(meeting: &Meeting) -> Encounter {
    let mut points = HashMap::<usize, f64>::new();
    for (index, game) in meeting
        .games
        .iter()
        .enumerate()
        .filter(|(_, game)| game.absent.is_empty() && game.result.has_verdict())
    {
        for (seat, player) in (0..).map(Seat).zip(meeting.seating(index)) {
            *points.entry(player).or_default() +=
                game.result.winner.map_or(0.5, |winner| f64::from(winner == seat));
        }
    }
    let players = meeting.pairing.players;
    Encounter::new(players, players.map(|player| points.get(&player).copied().unwrap_or(0.0)))
}

/// What happened in an entrant's first game, which it forfeited, to follow a sentence.
fn first_forfeit(contest: &Contest, entrant: usize) -> Option<String> {
    let is_its = |&player: &usize| contest.players[player] == entrant;
    let place = contest
        .matches
        .iter()
        .position(|it| !it.games.is_empty() && it.pairing.players.iter().any(is_its))?;
    let seat = contest.matches[place].seating(0).iter().position(is_its)?;
    let game = contest.load(place, 0).ok()?;
    let forfeit = game.forfeits.iter().find(|forfeit| forfeit.seat.index() == seat)?;
    Some(format!(": {}", parlor_text::table::one_line(forfeit.report.lines().next()?)))
}

fn warnings(contest: &Contest, rows: &[Row]) -> Vec<String> {
    let mut warnings = Vec::new();
    for row in contest
        .fixed()
        .map(|player| &rows[contest.players[player]])
        .filter(|row| row.count.forfeits > 0)
    {
        let Count { forfeits, games, .. } = row.count;
        warnings.push(format!("the fixed opponent {} forfeited {forfeits} of {games} games, which flatters those who met it then", row.name));
    }
    let mut failures =
        contest.matches.iter().flat_map(|it| &it.games).filter_map(|game| game.failure.as_ref());
    if let Some(first) = failures.next() {
        warnings.push(broken_games(1 + failures.count() as u64, first));
    }
    if contest.expected_games() == 0 {
        warnings.push("too few players can play, so there were no games".to_owned());
    }
    warnings
}
