//! Whether a host has a stake in a contest, and so may not steer it.

use std::collections::HashSet;

use super::contest::ContestRow;
use super::queries;
use super::rows::LobbyRow;
use crate::accounts::queries as accounts;
use crate::problem::{Result, refuse};
use crate::store::Db;

/// An earlier host counts too, since nothing tells the host link's holder from whoever made it.
pub(super) async fn host_has_stake(
    db: &mut Db,
    lobby: &LobbyRow,
    contest: &ContestRow,
) -> Result<bool> {
    let config = &contest.config;
    if config.has_strangers || !config.settings.rated {
        return Ok(config.has_strangers);
    }
    let players = 0..config.players.len();
    let parties: HashSet<_> =
        players.filter_map(|index| Some(&contest.account_of(index)?.id)).collect();
    // Games among one account's players are not rated.
    if parties.len() == 1 && config.players.len() > 1 {
        return Ok(false);
    }
    let former_hosts = queries::former_hosts(db, &lobby.id).await?;
    let hosts: Vec<_> = former_hosts.iter().chain([&lobby.host, &config.host]).collect();
    let accounts = accounts::accounts_of(db, &hosts).await?;
    Ok(accounts.values().any(|account| parties.contains(&account.id)))
}

pub(super) async fn ensure_impartial(
    db: &mut Db,
    lobby: &LobbyRow,
    contest: &ContestRow,
) -> Result<()> {
    if contest.config.has_strangers {
        refuse!(Conflict, "In a quick match neither player is in charge. Resign or leave instead.");
    }
    if host_has_stake(db, lobby, contest).await? {
        refuse!(
            Conflict,
            "You or an earlier host play these rated games, or own a bot that does, so you cannot steer them. A player can resign or leave."
        );
    }
    Ok(())
}
