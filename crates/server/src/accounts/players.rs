//! Making guests and accounts.

use std::time::Duration;

use parlor_api::{Credentials, Kind, Player, PlayerId};
use parlor_engine::Level;

use super::caller::Scope;
use super::queries::PlayerRow;
use super::{Accounts, queries, tokens};
use crate::problem::{Problem, Result, refuse};
use crate::store::{Db, ErrorKind};
use crate::time::{DAY, Timestamp};
use crate::{ids, text};

/// How long a guest who has not played is kept.
pub(crate) const LIFE_OF_A_GUEST: Duration = DAY.saturating_mul(30);

/// Makes a player who has no token.
pub(crate) async fn insert_player(
    db: &mut Db,
    name: String,
    kind: Kind,
    house: Option<Level>,
) -> Result<Player> {
    let player = Player { id: ids::id(), name, kind, house };
    queries::insert_player(db, &player, Timestamp::now() + LIFE_OF_A_GUEST).await?;
    Ok(player)
}

impl Accounts {
    pub(crate) async fn player(&self, id: &PlayerId) -> Result<PlayerRow> {
        let row = queries::living_player(&mut self.store.read().await?, id).await?;
        row.ok_or_else(|| Problem::not_found("player"))
    }

    pub(crate) async fn new_guest(&self, name: &str, kind: Kind) -> Result<Credentials> {
        let name = text::name(name)?;
        let mut tx = self.store.begin().await?;
        let player = insert_player(&mut tx, name, kind, None).await?;
        let token = tokens::issue(&mut tx, &player.id, Scope::Full).await?;
        tx.commit().await?;
        Ok(Credentials { token, player })
    }

    /// Makes an account, out of `guest` if there is one, so that they keep their games.
    pub(crate) async fn sign_up(
        &self,
        guest: Option<&PlayerId>,
        name: String,
        email: &str,
        password: String,
    ) -> Result<Player> {
        let hash = self.hashing.hash(password).await?;
        let mut tx = self.store.begin().await?;
        let player = match guest {
            Some(guest) => Player { id: guest.clone(), name, kind: Kind::Human, house: None },
            None => insert_player(&mut tx, name, Kind::Human, None).await?,
        };
        match queries::make_account(&mut tx, &player, email, &hash).await {
            Ok(true) => {}
            Ok(false) => {
                refuse!(Conflict, "This token is not a guest person's. Sign up without it.")
            }
            Err(cause) if cause.kind == ErrorKind::UniqueViolation => refuse!(
                EmailTaken,
                "An account already has this email address. Sign in, or use another."
            ),
            Err(cause) => return Err(cause.into()),
        }
        // Whoever else used this browser as the guest must not hold the account.
        queries::delete_tokens(&mut tx, &player.id, None).await?;
        tx.commit().await?;
        Ok(player)
    }

    /// Returns the name as it was stored.
    pub(crate) async fn rename(&self, player: &PlayerId, name: &str) -> Result<String> {
        let name = text::name(name)?;
        queries::set_name(&mut self.store.write().await?, player, &name).await?;
        Ok(name)
    }
}
