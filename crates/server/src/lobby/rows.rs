//! A lobby and its members, as they are stored.

use std::time::Duration;

use parlor_api::{Leaving, LobbyId, Player, PlayerId, Sanction, Settings};
use parlor_rules::Rules;

use crate::problem::{Result, refuse};
use crate::text;
use crate::time::{DAY, Timestamp};

/// How long after its last change a lobby is closed, or forgotten if nothing was played in it.
pub(super) const LIFE: Duration = DAY.saturating_mul(14);

/// Every view of the lobby lists them.
const MOST_DEPARTURES: usize = 32;

pub(crate) struct LobbyRow {
    pub(crate) id: LobbyId,
    /// As a slug.
    pub(super) code: String,
    pub(crate) ruleset: Rules,
    pub(super) host: PlayerId,
    pub(super) host_key_hashes: Vec<String>,
    pub(super) title: String,
    pub(super) settings: Settings,
    pub(super) is_locked: bool,
    pub(super) is_listed: bool,
    pub(super) is_finished: bool,
    /// When a quick match's host last said that they still wait.
    pub(super) waiting_at: Option<Timestamp>,
    /// How many contests it has had.
    pub(super) starts: u32,
    /// A quick match has been made here, and both of its players are still members.
    pub(super) has_strangers: bool,
    /// Its host has been deleted, or banned from the site.
    pub(super) is_orphaned: bool,
    /// The latest to go, who have not come back.
    pub(super) departures: Vec<(PlayerId, Leaving)>,
    pub(super) sanction: Option<Sanction>,
}

impl LobbyRow {
    pub(super) fn ensure_open(&self) -> Result<()> {
        if self.sanction == Some(Sanction::Closed) {
            refuse!(LobbyFinished, "An administrator has closed this lobby.");
        }
        if self.is_finished {
            refuse!(LobbyFinished, "This lobby is finished. Create a new match.");
        }
        Ok(())
    }

    pub(super) fn ensure_unlocked(&self) -> Result<()> {
        if self.is_locked {
            refuse!(LobbyLocked, "The host has locked this lobby. Ask them to unlock it.");
        }
        Ok(())
    }

    pub(super) fn ensure_no_strangers(&self) -> Result<()> {
        if self.has_strangers {
            refuse!(
                Conflict,
                "In a quick match neither player is in charge. Resign or leave, or create a match of your own."
            );
        }
        Ok(())
    }

    /// Returns whether they have come back.
    pub(super) fn note_arrival(&mut self, player: &PlayerId) -> bool {
        let before = self.departures.len();
        self.departures.retain(|(other, _)| other != player);
        self.departures.len() < before
    }

    pub(super) fn note_departure(&mut self, player: &PlayerId, leaving: Leaving) {
        self.note_arrival(player);
        self.departures.push((player.clone(), leaving));
        self.departures.drain(..self.departures.len().saturating_sub(MOST_DEPARTURES));
    }

    pub(super) fn ensure_host(&self, player: &PlayerId) -> Result<()> {
        if self.host != *player {
            refuse!(NotHost, "Only the lobby's host can do this.");
        }
        Ok(())
    }
}

pub(super) struct MemberRow {
    /// Under their name in this lobby.
    pub(super) player: Player,
    pub(super) is_banned: bool,
    /// The foreign client that holds the seat.
    pub(super) via: Option<String>,
    pub(super) joined_at: Timestamp,
    pub(super) reclaimed_at: Option<Timestamp>,
    pub(super) takes_openings: bool,
}

/// A lobby's members in order of joining, the banned included.
#[derive(Default)]
pub(super) struct Members(pub(super) Vec<MemberRow>);

impl Members {
    pub(super) fn get(&self, player: &PlayerId) -> Option<&MemberRow> {
        self.0.iter().find(|member| member.player.id == *player)
    }

    /// Whether they are a member, and not banned.
    pub(super) fn has_player(&self, player: &PlayerId) -> bool {
        self.get(player).is_some_and(|member| !member.is_banned)
    }

    pub(super) fn named(&self, name: &str) -> Option<&MemberRow> {
        let key = text::key(name);
        self.0.iter().find(|member| text::key(&member.player.name) == key)
    }

    /// `name`, with a number if it is taken.
    pub(super) fn unused_name(&self, name: &str) -> String {
        text::unused(name, |name| self.named(name).is_some())
    }

    /// Those who are not banned.
    pub(super) fn players(&self) -> impl Iterator<Item = &Player> {
        self.0.iter().filter(|member| !member.is_banned).map(|member| &member.player)
    }

    pub(super) fn banned(&self) -> impl Iterator<Item = &Player> {
        self.0.iter().filter(|member| member.is_banned).map(|member| &member.player)
    }
}
