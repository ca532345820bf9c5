//! Where an account is signed in.

use parlor_api::Device;

use super::queries::TokenRow;
use super::{Accounts, Caller, Scope, queries, tokens};
use crate::problem::Result;

/// The list is not paged. Ending all the others reaches any beyond it.
const MOST_DEVICES: u32 = 200;
/// Of a token's hash: enough to tell one player's apart.
const ID_LENGTH: usize = 16;

fn id_of(token: &TokenRow) -> String {
    token.hash.chars().take(ID_LENGTH).collect()
}

impl Accounts {
    /// The caller's own comes first, and then the last used.
    pub(crate) async fn devices(&self, caller: &Caller) -> Result<Vec<Device>> {
        let tokens =
            queries::tokens_of(&mut self.store.read().await?, caller.id(), MOST_DEVICES).await?;
        let device = |token: TokenRow| Device {
            id: id_of(&token),
            current: token.hash == caller.token_hash,
            signed_in_at: token.created_at.map(|at| at.millis()),
            used_at: (token.expires_at - tokens::LIFE).millis(),
            boards_only: token.scope == Scope::Boards,
            user_agent: token.user_agent,
        };
        let mut devices: Vec<Device> = tokens.into_iter().map(device).collect();
        devices.sort_by_key(|device| !device.current);
        Ok(devices)
    }

    /// One that has ended already is passed over.
    pub(crate) async fn end_device(&self, caller: &Caller, id: &str) -> Result<()> {
        caller.ensure_account()?;
        let mut tx = self.store.begin().await?;
        let tokens = queries::tokens_of(&mut tx, caller.id(), MOST_DEVICES).await?;
        if let Some(token) = tokens.iter().find(|token| id_of(token) == id) {
            queries::delete_token(&mut tx, caller.id(), &token.hash).await?;
        }
        Ok(tx.commit().await?)
    }

    pub(crate) async fn end_other_devices(&self, caller: &Caller) -> Result<()> {
        caller.ensure_account()?;
        let mut tx = self.store.begin().await?;
        queries::delete_tokens(&mut tx, caller.id(), Some(&caller.token_hash)).await?;
        Ok(tx.commit().await?)
    }
}
