//! Acting on a lobby.

use parlor_api::{Act, LobbyId};

use super::queries::{self, Subject};
use super::{Admin, Administration};
use crate::lobby::moderation::{self, Measure};
use crate::problem::Result;

impl Administration {
    pub(crate) async fn take_measure(
        &self,
        admin: &Admin,
        id: &LobbyId,
        measure: Measure,
    ) -> Result<()> {
        let mut tx = self.begin(admin).await?;
        queries::delete_reports_of(&mut tx, id.as_str()).await?;
        let Some(title) = moderation::take_measure(&mut tx, id, &admin.0.id, measure).await? else {
            return Ok(tx.commit().await?);
        };
        let act = match measure {
            Measure::Unlist => Act::UnlistLobby,
            Measure::ClearTitle => Act::ClearTitle,
            Measure::Close => Act::CloseLobby,
        };
        queries::log(&mut tx, Some(&admin.0), act, Subject { id: id.as_str(), name: &title }, "")
            .await?;
        self.lobbies.commit_measure(tx, id, measure).await
    }
}
