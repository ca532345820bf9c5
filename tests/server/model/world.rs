//! What a run knows: who is who, what it has done, and the games that it has seen.
//!
//! Actors, lobbies, contests and games are named by their index in the [`World`]'s lists.

use std::collections::{BTreeMap, HashMap, HashSet};

use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::support::*;

pub(super) struct World<'a> {
    pub(super) node: &'a mut Node,
    pub(super) watcher: User,
    pub(super) seed: u64,
    pub(super) random: StdRng,
    pub(super) actors: Vec<Actor>,
    pub(super) lobbies: Vec<Lobby>,
    pub(super) contests: Vec<Contest>,
    pub(super) games: Vec<Game>,
    /// The games that have ended, in that order.
    pub(super) endings: Vec<usize>,
    /// By actor and lobby.
    pub(super) sockets: BTreeMap<(usize, usize), Socket>,
    /// One line for each step.
    pub(super) diary: Vec<String>,
    pub(super) reached: HashSet<String>,
}

pub(super) struct Actor {
    pub(super) user: User,
    pub(super) name: String,
    pub(super) is_bot: bool,
    /// The actor itself if it is an account, a bot's owner, and None for a guest.
    pub(super) account: Option<usize>,
    pub(super) is_deleted: bool,
    /// A guest who has signed in, and so takes no new seat.
    pub(super) has_signed_in: bool,
}

pub(super) struct Lobby {
    pub(super) path: String,
    /// The present host is the last.
    pub(super) hosts: Vec<usize>,
    pub(super) members: Vec<usize>,
    /// How each actor went who was once a member.
    pub(super) last_leavings: HashMap<usize, &'static str>,
    pub(super) contest: Option<usize>,
    pub(super) seen_games: HashSet<String>,
    pub(super) view: Value,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Format {
    Match,
    RoundRobin,
    Swiss,
    Elimination,
}

pub(super) struct Contest {
    pub(super) lobby: usize,
    pub(super) number: u64,
    pub(super) format: Format,
    pub(super) games: u32,
    pub(super) is_rated: bool,
    pub(super) is_practice: bool,
    /// The actors, in the order of seeding. A *side* is an index into this.
    pub(super) entrants: Vec<usize>,
    /// How each side went that went before the end.
    pub(super) departures: BTreeMap<usize, &'static str>,
    /// The sides that went from a match before its end, by the match's id.
    pub(super) walked_out: HashMap<String, Vec<usize>>,
    pub(super) struck: HashSet<String>,
    pub(super) stopped: HashSet<String>,
    /// The pairings and the byes in this are taken as given. All else is checked.
    pub(super) view: Value,
    /// Its page and downloads just before the next start.
    pub(super) keepsake: Option<Vec<Value>>,
}

pub(super) struct Game {
    pub(super) contest: usize,
    /// In seat order.
    pub(super) sides: [usize; 2],
    /// How many moves it was dealt with.
    pub(super) opening: usize,
    pub(super) is_called_off: bool,
    pub(super) view: Value,
}

pub(super) fn index(value: &Value) -> usize {
    value.as_u64().unwrap_or_else(|| panic!("{value} is no index")) as usize
}

impl Format {
    pub(super) const ALL: [Format; 4] =
        [Format::Match, Format::RoundRobin, Format::Swiss, Format::Elimination];

    pub(super) fn name(self) -> Option<&'static str> {
        match self {
            Format::Match => None,
            Format::RoundRobin => Some("round-robin"),
            Format::Swiss => Some("swiss"),
            Format::Elimination => Some("double-elimination"),
        }
    }
}

impl Actor {
    pub(super) fn is_active(&self) -> bool {
        !self.is_deleted && !self.has_signed_in
    }
}

impl Lobby {
    pub(super) fn host(&self) -> usize {
        *self.hosts.last().unwrap()
    }

    pub(super) fn is_open(&self) -> bool {
        self.view["finished"] != true
    }
}

impl Contest {
    pub(super) fn is_live(&self) -> bool {
        self.view["state"] != "finished" && self.view["state"] != "stopped"
    }

    pub(super) fn matches(&self) -> &[Value] {
        list(&self.view["matches"])
    }

    pub(super) fn side_of(&self, actor: usize) -> Option<usize> {
        self.entrants.iter().position(|&entrant| entrant == actor)
    }
}

impl<'a> World<'a> {
    pub(super) fn new(node: &'a mut Node, seed: u64) -> World<'a> {
        World {
            watcher: node.visitor(),
            node,
            seed,
            random: StdRng::seed_from_u64(seed),
            actors: Vec::new(),
            lobbies: Vec::new(),
            contests: Vec::new(),
            games: Vec::new(),
            endings: Vec::new(),
            sockets: BTreeMap::new(),
            diary: Vec::new(),
            reached: HashSet::new(),
        }
    }

    pub(super) fn user(&self, actor: usize) -> &User {
        &self.actors[actor].user
    }

    /// The actors in a game, in seat order.
    pub(super) fn players(&self, game: &Game) -> [usize; 2] {
        game.sides.map(|side| self.contests[game.contest].entrants[side])
    }

    pub(super) fn open_games(&self) -> Vec<usize> {
        (0..self.games.len()).filter(|&game| !self.games[game].is_over()).collect()
    }

    pub(super) fn live_contest(&self, lobby: usize) -> Option<usize> {
        self.lobbies[lobby].contest.filter(|&contest| self.contests[contest].is_live())
    }

    pub(super) fn share_an_account(&self, one: usize, other: usize) -> bool {
        let account = self.actors[one].account;
        account.is_some() && account == self.actors[other].account
    }

    pub(super) fn host_has_stake(&self, contest: usize) -> bool {
        let Contest { lobby, is_rated, entrants, .. } = &self.contests[contest];
        let has_stake = |&host: &usize| entrants.iter().any(|&it| self.share_an_account(host, it));
        let mut hosts =
            self.lobbies[*lobby].hosts.iter().filter(|&&it| !self.actors[it].is_deleted);
        // None of the games among one account's players is rated.
        let is_one_party = entrants.iter().all(|&it| self.share_an_account(entrants[0], it));
        *is_rated && !is_one_party && hosts.any(has_stake)
    }
}
