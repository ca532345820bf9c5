//! The holder of a token.

use parlor_api::{Kind, Player, PlayerId, Role};
use serde::{Deserialize, Serialize};

use crate::problem::{Result, refuse};
use crate::time::Timestamp;

/// Which routes a token opens.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Scope {
    Full,
    /// Only those of the tic-tac-toe REST API.
    Boards,
}

pub(crate) struct Caller {
    pub(crate) player: Player,
    pub(super) is_a_guest: bool,
    pub(crate) email: Option<String>,
    pub(crate) role: Option<Role>,
    pub(super) token_hash: String,
    pub(super) token_created_at: Option<Timestamp>,
    pub(super) token_expires_at: Option<Timestamp>,
}

impl Caller {
    pub(crate) fn id(&self) -> &PlayerId {
        &self.player.id
    }

    pub(crate) fn is_a_guest_person(&self) -> bool {
        self.email.is_none() && self.player.kind == Kind::Human
    }

    pub(crate) fn ensure_organiser(&self) -> Result<()> {
        if !matches!(self.role, Some(Role::Admin | Role::Organiser)) {
            refuse!(
                Forbidden,
                "Only an organiser can do this. Ask an administrator for that role."
            );
        }
        Ok(())
    }

    pub(crate) fn ensure_account(&self) -> Result<()> {
        if self.email.is_none() {
            refuse!(Forbidden, "Only an account can do this. Sign up or sign in first.");
        }
        Ok(())
    }
}
