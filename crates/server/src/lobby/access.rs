//! Finding a lobby, and who may do and see what there.

use parlor_api::{Code, GameId, LobbyId, PlayerId, Unseated};

use super::rows::LobbyRow;
use super::{Lobbies, queries};
use crate::ids;
use crate::limits::{Address, Guess};
use crate::problem::{Problem, Result, refuse};
use crate::results::queries as results;

/// A lobby, and whether the caller knew its code or only its id.
pub(crate) struct FoundLobby {
    pub(crate) lobby: LobbyRow,
    pub(crate) by_code: bool,
}

impl FoundLobby {
    pub(crate) fn id(&self) -> &LobbyId {
        &self.lobby.id
    }

    pub(crate) fn viewer(&self, player: Option<&PlayerId>) -> Viewer {
        Viewer { has_code: self.by_code, player: player.cloned() }
    }
}

/// Whoever is looking at a lobby.
#[derive(Clone, Default)]
pub(crate) struct Viewer {
    pub(crate) has_code: bool,
    pub(crate) player: Option<PlayerId>,
}

impl Lobbies {
    /// Also names the lobby in the current span, for the log.
    pub(crate) async fn find(&self, code_or_id: &str, address: Address) -> Result<FoundLobby> {
        let by_code = !ids::is_id(code_or_id);
        let lobby = match by_code {
            true => self.find_by_code(code_or_id, address).await?,
            false => self.read(code_or_id).await?.ok_or_else(|| Problem::not_found("lobby"))?,
        };
        tracing::Span::current().record("lobby", lobby.id.as_str());
        Ok(FoundLobby { lobby, by_code })
    }

    async fn find_by_code(&self, text: &str, address: Address) -> Result<LobbyRow> {
        let Some(code) = Code::parse(text) else {
            refuse!(NotFound, "A lobby's code is three words, such as kitten sky lamp.");
        };
        let guesses = &self.services.limits.guesses;
        let guess = Guess::code(address);
        guesses.allow(&guess)?;
        let Some(lobby) = self.read(code.slug()).await? else {
            guesses.note_wrong(&guess).await?;
            refuse!(NotFound, "No lobby has the code \"{code}\". Check the three words.");
        };
        Ok(lobby)
    }

    async fn read(&self, id_or_code: &str) -> Result<Option<LobbyRow>> {
        Ok(queries::lobby(&mut self.services.store.read_for_play().await?, id_or_code).await?)
    }

    pub(crate) async fn ensure_may_play(&self, lobby: &LobbyRow, player: &PlayerId) -> Result<()> {
        lobby.ensure_open()?;
        let mut db = self.services.store.read_for_play().await?;
        match queries::is_banned(&mut db, &lobby.id, player).await? {
            Some(false) => Ok(()),
            Some(true) => refuse!(Banned, "The host has banned you from this lobby."),
            None => refuse!(NotAPlayer, "You are not a player in this lobby. Join it first."),
        }
    }

    /// A player who asks about their lobby counts as present. Returns whether it is theirs.
    pub(crate) async fn note_request(&self, lobby: &LobbyId, player: &PlayerId) -> Result<bool> {
        let mut db = self.services.store.read_for_play().await?;
        let is_member = queries::is_banned(&mut db, lobby, player).await? == Some(false);
        if is_member {
            self.services.presence.note_request(lobby, player);
        }
        Ok(is_member)
    }

    pub(crate) async fn games_of(&self, lobby: &LobbyId, player: &PlayerId) -> Result<Vec<GameId>> {
        let mut db = self.services.store.read_for_play().await?;
        Ok(results::games_in_play(&mut db, player, lobby).await?)
    }

    /// Those of these players to whom no more games will come, each with the reason.
    pub(crate) async fn leavers(
        &self,
        seated: &[(LobbyId, PlayerId)],
    ) -> Result<Vec<(LobbyId, PlayerId, Unseated)>> {
        let leavers = queries::leavers(&mut self.services.store.read().await?, seated).await?;
        let with_reason = |leaver: queries::Leaver| {
            let reason = match leaver.is_banned {
                Some(true) => Unseated::Banned,
                Some(false) => Unseated::Finished,
                None => Unseated::Removed,
            };
            (leaver.lobby, leaver.player, reason)
        };
        Ok(leavers.into_iter().map(with_reason).collect())
    }
}
