//! Finding players, and acting on them.

use std::time::Duration;

use parlor_api::{Act, Leaving, ManagedPlayer, Player, PlayerId, Remark, ResetLink, Role, Voided};
use parlor_rules::Rules;

use super::{Admin, Administration, PAGE, queries};
use crate::accounts::queries::{self as accounts, PlayerGroup};
use crate::accounts::{issue_reset, new_name};
use crate::lobby::{moderation, queries as lobbies};
use crate::problem::{Problem, Result, refuse};
use crate::results::{self, queries as entries};
use crate::store::{Db, RulesetName};
use crate::time::Timestamp;
use crate::{ids, text};

const LONGEST_REASON: usize = 200;
/// By then, any request that was under way when a player was banned has ended.
const SECOND_LOOK: Duration = Duration::from_secs(5);

async fn find(db: &mut Db, id: &PlayerId) -> Result<ManagedPlayer> {
    accounts::managed_player(db, id).await?.ok_or_else(|| Problem::not_found("player"))
}

/// By a whole id, or by part of a name or an address. Newest first.
pub(super) async fn search(
    db: &mut Db,
    wanted: &str,
    group: PlayerGroup,
    before: Option<&PlayerId>,
    most: u32,
) -> Result<Vec<ManagedPlayer>> {
    if ids::is_id(wanted.trim())
        && let Some(player) = accounts::managed_player(db, &wanted.trim().into()).await?
    {
        return Ok(if before.is_none() { vec![player] } else { Vec::new() });
    }
    Ok(accounts::search(db, wanted, group, before, most).await?)
}

/// `actor` is none for the operator.
pub(super) async fn set_role(
    db: &mut Db,
    actor: Option<&Player>,
    account: &ManagedPlayer,
    role: Option<Role>,
) -> Result<()> {
    if role == account.role {
        return Ok(());
    }
    if role == Some(Role::Unknown) {
        refuse!(Invalid, "role: write \"admin\", \"organiser\" or null.");
    }
    if account.email.is_none() {
        refuse!(Conflict, "Only an account can have a role.");
    }
    if account.ban.is_some() {
        refuse!(Conflict, "This account is banned. Pardon it first.");
    }
    accounts::set_role(db, &account.player.id, role).await?;
    let act = if role.is_some() { Act::GrantRole } else { Act::RevokeRole };
    let detail = text::word(&role.or(account.role));
    Ok(queries::log(db, actor, act, (&account.player).into(), &detail).await?)
}

impl Administration {
    pub(crate) async fn search(
        &self,
        _: &Admin,
        wanted: &str,
        group: PlayerGroup,
        before: Option<&PlayerId>,
    ) -> Result<Vec<ManagedPlayer>> {
        search(&mut self.store.read().await?, wanted, group, before, PAGE).await
    }

    pub(crate) async fn player(&self, _: &Admin, id: &PlayerId) -> Result<ManagedPlayer> {
        find(&mut self.store.read().await?, id).await
    }

    pub(crate) async fn bots(&self, _: &Admin, owner: &PlayerId) -> Result<Vec<ManagedPlayer>> {
        Ok(accounts::managed_bots(&mut self.store.read().await?, owner).await?)
    }

    /// Unlike a player's own change of name, it reaches their lobbies and past games.
    pub(crate) async fn rename(&self, admin: &Admin, id: &PlayerId, name: &str) -> Result<()> {
        let mut tx = self.begin(admin).await?;
        let player = find(&mut tx, id).await?.player;
        let name = new_name(&mut tx, name, Some(id)).await?;
        accounts::set_name(&mut tx, id, &name).await?;
        // With the same name, it may still be what they are called in a lobby that is replaced.
        let had_reports = queries::delete_reports_of(&mut tx, id.as_str()).await?;
        if name != player.name || had_reports {
            queries::log(&mut tx, Some(&admin.0), Act::Rename, (&player).into(), &name).await?;
        }
        tx.commit().await?;
        self.lobbies.rename_everywhere(&Player { name, ..player }).await
    }

    pub(crate) async fn ban(&self, admin: &Admin, id: &PlayerId, reason: &str) -> Result<()> {
        let reason = text::line("reason", reason, LONGEST_REASON)?;
        let mut tx = self.begin(admin).await?;
        let target = find(&mut tx, id).await?;
        if target.role == Some(Role::Admin) {
            refuse!(
                Conflict,
                "An administrator cannot be banned. Another must take their role away first."
            );
        }
        let players = accounts::with_bots(&mut tx, id).await?;
        if target.ban.is_none_or(|ban| ban.through_owner) {
            moderation::ensure_no_stake_against(&mut tx, &admin.0.id, &players).await?;
            accounts::ban(&mut tx, id, &reason, Timestamp::now() + SECOND_LOOK).await?;
            queries::log(&mut tx, Some(&admin.0), Act::Ban, (&target.player).into(), &reason)
                .await?;
        }
        queries::delete_reports_of(&mut tx, id.as_str()).await?;
        tx.commit().await?;
        // A failure has been logged, and the sweep does this once more anyway.
        let _ = self.expel(&players).await;
        Ok(())
    }

    /// Other nodes see to their own sockets.
    async fn expel(&self, players: &[PlayerId]) -> Result<()> {
        for player in players {
            self.hub.silence_if_revoked(player).await?;
        }
        self.lobbies.leave_everywhere(players, Leaving::Expelled).await
    }

    /// Finishes each ban, whichever node began it and however far it got.
    pub(crate) async fn sweep(&self) -> Result<()> {
        let now = Timestamp::now();
        let due = accounts::due_for_expulsion(&mut self.store.read().await?, now).await?;
        for player in due {
            let players = accounts::with_bots(&mut self.store.read().await?, &player).await?;
            self.expel(&players).await?;
            accounts::finish_expulsion(&mut self.store.write().await?, &player, now).await?;
        }
        Ok(())
    }

    pub(crate) async fn pardon(&self, admin: &Admin, id: &PlayerId) -> Result<()> {
        let mut tx = self.begin(admin).await?;
        let target = find(&mut tx, id).await?;
        let Some(ban) = target.ban else { return Ok(()) };
        if ban.through_owner {
            refuse!(Conflict, "This bot is out because its owner is banned. Pardon the owner.");
        }
        accounts::pardon(&mut tx, id).await?;
        queries::log(&mut tx, Some(&admin.0), Act::Pardon, (&target.player).into(), "").await?;
        Ok(tx.commit().await?)
    }

    pub(crate) async fn set_role(
        &self,
        admin: &Admin,
        id: &PlayerId,
        role: Option<Role>,
    ) -> Result<()> {
        // So no site loses its last administrator by a slip.
        if *id == admin.0.id {
            refuse!(Conflict, "You cannot change your own role. Ask another administrator.");
        }
        let mut tx = self.begin(admin).await?;
        let account = find(&mut tx, id).await?;
        set_role(&mut tx, Some(&admin.0), &account, role).await?;
        Ok(tx.commit().await?)
    }

    pub(crate) async fn reset_link(&self, admin: &Admin, id: &PlayerId) -> Result<ResetLink> {
        let mut tx = self.begin(admin).await?;
        let account = find(&mut tx, id).await?;
        let (key, expires_at) = issue_reset(&mut tx, &account).await?;
        queries::log(&mut tx, Some(&admin.0), Act::ResetLink, (&account.player).into(), "").await?;
        tx.commit().await?;
        // Browsers send no fragment, so no proxy logs it.
        Ok(ResetLink {
            url: format!("{}/reset#{key}", self.site.url),
            expires_at: expires_at.millis(),
        })
    }

    /// Leaves everyone's records and ratings as if the player's rated matches had not been played.
    pub(crate) async fn void_games(&self, admin: &Admin, id: &PlayerId) -> Result<Voided> {
        let player = self.player(admin, id).await?.player;
        let rulesets = entries::rated_rulesets(&mut self.store.read().await?, id).await?;
        let mut games = 0;
        for ruleset in rulesets {
            games += self.void_games_of(admin, &player, ruleset).await?;
        }
        let matches_in_play =
            entries::count_rated_matches_in_play(&mut self.store.read().await?, id).await?;
        Ok(Voided { games: games as u32, matches_in_play })
    }

    /// One ruleset a transaction, since its ratings must be locked after all else.
    async fn void_games_of(
        &self,
        admin: &Admin,
        player: &Player,
        ruleset: RulesetName,
    ) -> Result<usize> {
        let mut tx = self.begin(admin).await?;
        let matches = lobbies::take_matches_to_void(&mut tx, &player.id, ruleset).await?;
        let games = results::discount(&mut tx, &matches, Remark::Voided).await?;
        if let Some(config) = matches.first().filter(|_| games > 0) {
            let detail = count_of_games(games, config.ruleset);
            queries::log(&mut tx, Some(&admin.0), Act::VoidGames, player.into(), &detail).await?;
        }
        tx.commit().await?;
        Ok(games)
    }
}

fn count_of_games(games: usize, rules: Rules) -> String {
    format!("{} of {}", text::count(games, "game"), rules.title())
}
