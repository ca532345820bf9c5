//! Making and naming guests and accounts.

use std::time::Duration;

use parlor_api::{Credentials, Kind, ManagedPlayer, Me, Player, PlayerId};
use parlor_engine::Level;

use super::caller::Scope;
use super::queries::PlayerRow;
use super::{Accounts, Admission, UserAgent, posing, queries, tokens};
use crate::problem::{Problem, Result, refuse};
use crate::store::{Db, ErrorKind};
use crate::time::{DAY, Timestamp};
use crate::{ids, site, text};

/// How long a guest who has not played is kept.
pub(crate) const LIFE_OF_A_GUEST: Duration = DAY.saturating_mul(30);

/// Makes a player who has no token.
pub(crate) async fn insert_player(
    db: &mut Db,
    name: String,
    kind: Kind,
    house: Option<Level>,
) -> Result<Player> {
    let guest = house.is_none() && queries::has_an_admin(db).await?;
    let player = Player { id: ids::id(), name, kind, house, guest };
    queries::insert_player(db, &player, Timestamp::now() + LIFE_OF_A_GUEST).await?;
    Ok(player)
}

/// Tidies a name that someone wants to take, or refuses it. `taker` is none for a new player.
pub(crate) async fn new_name(
    db: &mut Db,
    wanted: &str,
    taker: Option<&PlayerId>,
) -> Result<String> {
    let name = text::name(wanted)?;
    if !queries::has_an_admin(db).await? {
        return Ok(name);
    }
    if posing::poses_as_the_house(&name) {
        refuse!(Invalid, "That name could be taken for a house player's. Choose another.");
    }
    let (staff, mut reserved): (Vec<_>, Vec<_>) = queries::staff(db).await?.into_iter().unzip();
    reserved.push(site::details(db).await?.name);
    let is_staff = taker.is_some_and(|taker| staff.contains(taker));
    if !is_staff && posing::poses_as_staff(&name, &reserved) {
        refuse!(Invalid, "That name could be taken for one of this site's staff. Choose another.");
    }
    Ok(name)
}

/// Makes an account, out of `guest` if there is one, so that they keep their games.
pub(super) async fn insert_account(
    db: &mut Db,
    guest: Option<&PlayerId>,
    name: String,
    email: &str,
    password_hash: Option<&str>,
) -> Result<Player> {
    let id = match guest {
        Some(guest) => guest.clone(),
        None => insert_player(db, name.clone(), Kind::Human, None).await?.id,
    };
    let player = Player { id, name, kind: Kind::Human, house: None, guest: false };
    match queries::make_account(db, &player, email, password_hash).await {
        Ok(true) => {}
        Ok(false) => refuse!(Conflict, "This token is not a guest person's. Sign up without it."),
        Err(cause) if cause.kind == ErrorKind::UniqueViolation => {
            refuse!(
                EmailTaken,
                "An account already has this email address. Sign in, or use another."
            )
        }
        Err(cause) => return Err(cause.into()),
    }
    // Whoever else used this browser as the guest must not hold the account.
    queries::delete_tokens(db, &player.id, None).await?;
    Ok(player)
}

pub(super) async fn me(db: &mut Db, id: &PlayerId) -> Result<Me> {
    let found = queries::managed_player(db, id).await?;
    let ManagedPlayer { player, email, role, has_password, has_sign_on, .. } =
        found.ok_or_else(|| Problem::not_found("player"))?;
    Ok(Me { no_password: email.is_some() && !has_password, player, email, role, has_sign_on })
}

impl Accounts {
    pub(crate) async fn player(&self, id: &PlayerId) -> Result<PlayerRow> {
        let row = queries::living_player(&mut self.store.read().await?, id).await?;
        row.ok_or_else(|| Problem::not_found("player"))
    }

    pub(crate) async fn me(&self, id: &PlayerId) -> Result<Me> {
        me(&mut self.store.read_for_play().await?, id).await
    }

    pub(crate) async fn new_guest(&self, name: &str, kind: Kind) -> Result<Credentials> {
        self.ensure_guests_are_admitted()?;
        let mut tx = self.store.begin().await?;
        let name = new_name(&mut tx, name, None).await?;
        let player = insert_player(&mut tx, name, kind, None).await?;
        let token = tokens::issue(&mut tx, &player.id, Scope::Full, &UserAgent::default()).await?;
        tx.commit().await?;
        Ok(Credentials { token, player })
    }

    /// Makes an account that has a password.
    pub(crate) async fn sign_up(
        &self,
        guest: Option<&PlayerId>,
        name: &str,
        email: &str,
        password: String,
        invite_key: Option<&str>,
    ) -> Result<Player> {
        let admission = Admission::new(self.sign_up_mode, invite_key);
        // Before the hash, which is dear.
        admission.check(&mut self.store.read().await?).await?;
        let hash = self.hashing.hash(password).await?;
        let mut tx = self.store.begin().await?;
        let name = new_name(&mut tx, name, None).await?;
        let player = insert_account(&mut tx, guest, name, email, Some(&hash)).await?;
        admission.admit(&mut tx).await?;
        tx.commit().await?;
        Ok(player)
    }

    pub(crate) async fn rename(&self, player: &Player, name: &str) -> Result<()> {
        if text::name(name)? == player.name {
            return Ok(());
        }
        let mut tx = self.store.begin().await?;
        let name = new_name(&mut tx, name, Some(&player.id)).await?;
        queries::set_name(&mut tx, &player.id, &name).await?;
        Ok(tx.commit().await?)
    }

    /// Lets players from before the search be found by it, a few at a time so that no move waits long.
    pub(crate) async fn fill_search_keys(&self) -> Result<()> {
        loop {
            let mut tx = self.store.begin().await?;
            let has_filled_any = queries::fill_search_keys(&mut tx).await?;
            tx.commit().await?;
            if !has_filled_any {
                return Ok(());
            }
        }
    }
}
