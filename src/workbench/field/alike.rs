//! Entries that a person should compare.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::Entrant;

#[derive(Serialize)]
pub(crate) struct Alike {
    pub(crate) kind: Kind,
    pub(crate) players: Vec<String>,
    #[serde(skip)]
    pub(crate) entrants: Vec<usize>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    IdenticalCode,
    IdenticalPlay,
}

impl Kind {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Kind::IdenticalCode => "identical code",
            Kind::IdenticalPlay => "identical play",
        }
    }
}

impl Alike {
    pub(crate) fn sentence(&self) -> String {
        format!("{}: {}", self.kind.words(), self.players.join(", "))
    }
}

/// Identical code plays alike of course, so that is not said again.
pub(crate) fn find_alike(entrants: &[Entrant]) -> Vec<Alike> {
    let by_code = groups(entrants, |entrant| entrant.likeness.as_deref());
    let mut by_play = groups(entrants, |entrant| entrant.style.as_deref());
    by_play.retain(|group| {
        group.iter().map(|&place| &entrants[place].likeness).collect::<HashSet<_>>().len() > 1
    });

    let code = by_code.into_iter().map(|group| (Kind::IdenticalCode, group));
    let play = by_play.into_iter().map(|group| (Kind::IdenticalPlay, group));
    let alike = |(kind, group): (Kind, Vec<usize>)| Alike {
        kind,
        players: group.iter().map(|&place| entrants[place].name.clone()).collect(),
        entrants: group,
    };
    code.chain(play).map(alike).collect()
}

/// Those that share a mark, unless they are all of one team.
fn groups(entrants: &[Entrant], mark: fn(&Entrant) -> Option<&str>) -> Vec<Vec<usize>> {
    let mut by_mark = BTreeMap::<&str, Vec<usize>>::new();
    for (place, entrant) in entrants.iter().enumerate().filter(|(_, entrant)| entrant.is_entry) {
        if let Some(mark) = mark(entrant) {
            by_mark.entry(mark).or_default().push(place);
        }
    }
    let is_one_team = |group: &[usize]| {
        let team = &entrants[group[0]].person.team;
        team.is_some() && group.iter().all(|&place| entrants[place].person.team == *team)
    };
    let mut groups: Vec<_> =
        by_mark.into_values().filter(|group| group.len() > 1 && !is_one_team(group)).collect();
    groups.sort();
    groups
}
