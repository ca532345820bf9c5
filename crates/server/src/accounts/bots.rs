//! The bots that belong to an account.

use parlor_api::{Credentials, Kind, OwnBot, Player, PlayerId};

use super::caller::Caller;
use super::players::{insert_player, new_name};
use super::{Accounts, queries, tokens};
use crate::problem::{Problem, Result, refuse};
use crate::store::Db;
use crate::text;

/// The list is not paged.
const MOST_BOTS: usize = 50;

impl Accounts {
    pub(crate) async fn bots(&self, owner: &Caller) -> Result<Vec<OwnBot>> {
        Ok(queries::bots(&mut self.store.read().await?, owner.id()).await?)
    }

    /// Refuses a bot that is not this owner's.
    pub(crate) async fn bot(&self, owner: &Caller, bot: &PlayerId) -> Result<Player> {
        own_bot(&mut self.store.read().await?, owner, bot).await
    }

    pub(crate) async fn new_bot(&self, owner: &Caller, name: &str) -> Result<Credentials> {
        owner.ensure_account()?;
        let mut tx = self.store.begin().await?;
        let name = new_name(&mut tx, name, None).await?;
        let others = queries::bots(&mut tx, owner.id()).await?;
        if others.len() >= MOST_BOTS {
            refuse!(Conflict, "An account may have {MOST_BOTS} bots. Delete one first.");
        }
        if others.iter().any(|bot| text::key(&bot.player.name) == text::key(&name)) {
            refuse!(NameTaken, "You already have a bot of that name. Choose another.");
        }
        let player =
            Player { guest: false, ..insert_player(&mut tx, name, Kind::Bot, None).await? };
        queries::set_owner(&mut tx, &player.id, owner.id()).await?;
        let token = tokens::issue_lasting(&mut tx, &player.id).await?;
        tx.commit().await?;
        Ok(Credentials { token, player })
    }

    pub(crate) async fn renew_bot_token(
        &self,
        owner: &Caller,
        bot: &PlayerId,
    ) -> Result<Credentials> {
        let mut tx = self.store.begin().await?;
        let player = own_bot(&mut tx, owner, bot).await?;
        if queries::ban_reason(&mut tx, bot).await?.is_some() {
            refuse!(Banned, "An administrator has banned this bot.");
        }
        let token = tokens::issue_lasting(&mut tx, bot).await?;
        tx.commit().await?;
        Ok(Credentials { token, player })
    }

    pub(crate) async fn revoke_bot_token(&self, owner: &Caller, bot: &PlayerId) -> Result<()> {
        let mut tx = self.store.begin().await?;
        own_bot(&mut tx, owner, bot).await?;
        queries::delete_tokens(&mut tx, bot, None).await?;
        Ok(tx.commit().await?)
    }
}

/// Makes the player under which a league's entry sits in one lobby. It is no guest, and has no owner.
pub(crate) async fn insert_stand_in(db: &mut Db, name: String) -> Result<Player> {
    let player = insert_player(db, name, Kind::Bot, None).await?;
    queries::keep_for_good(db, &player.id).await?;
    Ok(Player { guest: false, ..player })
}

async fn own_bot(db: &mut Db, owner: &Caller, bot: &PlayerId) -> Result<Player> {
    let bots = queries::bots(db, owner.id()).await?;
    let mut players = bots.into_iter().map(|own| own.player);
    players.find(|player| player.id == *bot).ok_or_else(|| Problem::not_found("bot of yours"))
}
