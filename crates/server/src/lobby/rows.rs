//! A lobby and its members, as they are stored.

use std::time::Duration;

use parlor_api::{LobbyId, Player, PlayerId, Settings};
use parlor_rules::Ruleset;

use crate::problem::{Result, refuse};
use crate::text;
use crate::time::{DAY, Timestamp};

/// How long after its last change a lobby is closed, or forgotten if nothing was played in it.
pub(super) const LIFE: Duration = DAY.saturating_mul(14);

pub(crate) struct LobbyRow {
    pub(crate) id: LobbyId,
    /// As a slug.
    pub(super) code: String,
    pub(crate) ruleset: Ruleset,
    pub(super) host: PlayerId,
    pub(super) host_key_hash: Option<String>,
    pub(super) title: String,
    pub(super) settings: Settings,
    pub(super) is_locked: bool,
    pub(super) is_listed: bool,
    pub(super) is_finished: bool,
    /// When a quick match's host last said that they still wait.
    pub(super) waiting_at: Option<Timestamp>,
    /// How many contests it has had.
    pub(super) starts: u32,
}

impl LobbyRow {
    pub(super) fn ensure_open(&self) -> Result<()> {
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
}

/// A lobby's members in order of joining, the banned included.
#[derive(Default)]
pub(super) struct Members(pub(super) Vec<MemberRow>);

impl Members {
    pub(super) fn get(&self, player: &PlayerId) -> Option<&MemberRow> {
        self.0.iter().find(|member| member.player.id == *player)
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
