//! Making and removing guests, accounts and their bots.

use parlor_api::{Credentials, Kind, OwnBot, Player, PlayerId};
use parlor_engine::Level;

use super::tokens::{self, Caller, Scope};
use crate::app::App;
use crate::problem::{Problem, Result, refuse};
use crate::store::{Db, Store, despite_deadlock, sql};
use crate::time::{self, DAY};
use crate::{ids, text};

/// How long a guest who has not played is kept.
const LIFE_OF_A_GUEST: i64 = 30 * DAY;
const MOST_BOTS: usize = 50;

pub(crate) async fn insert(
    db: &mut Db,
    name: String,
    kind: Kind,
    house: Option<Level>,
) -> sqlx::Result<Player> {
    let (player, now) = (Player { id: ids::id(), name, kind, house }, time::now());
    sql!(
        "INSERT INTO players (id, name, kind, house, created_at, updated_at, expires_at) VALUES ($1, $2, $3, $4, $5, $5, $6)",
        player.id,
        player.name,
        kind,
        house,
        now,
        now + LIFE_OF_A_GUEST
    )
    .run(db)
    .await?;
    Ok(player)
}

pub(crate) async fn get(db: &mut Db, id: &PlayerId) -> sqlx::Result<Player> {
    sql!("SELECT id, name, kind, house FROM players WHERE id = $1", id).one(db).await
}

pub(crate) async fn new_guest(app: &App, name: &str, kind: Kind) -> Result<Credentials> {
    let name = text::name(name)?;
    let mut tx = app.store.begin().await?;
    let player = insert(&mut tx, name, kind, None).await?;
    let token = tokens::issue(&mut tx, &player.id, Scope::Full).await?;
    tx.commit().await?;
    Ok(Credentials { token, player })
}

/// Makes an account, out of `guest` if there is one, so that they keep their games.
pub(crate) async fn sign_up(
    app: &App,
    guest: Option<&PlayerId>,
    name: String,
    email: &str,
    password: String,
) -> Result<Player> {
    let hash = app.hashers.hash(password).await?;
    let mut tx = app.store.begin().await?;
    let id = match guest {
        Some(guest) => guest.clone(),
        None => insert(&mut tx, name.clone(), Kind::Human, None).await?.id,
    };
    let upgrade = sql!(
        "UPDATE players SET name = $2, email = $3, email_key = $4, password = $5, updated_at = $6, expires_at = NULL
        WHERE id = $1 AND email IS NULL AND kind = 'human'",
        id,
        name,
        email,
        text::key(email),
        hash,
        time::now()
    );
    match upgrade.run(&mut tx).await {
        Err(sqlx::Error::Database(cause)) if cause.is_unique_violation() => {
            refuse!(
                EmailTaken,
                "An account already has this email address. Sign in, or use another."
            )
        }
        Ok(0) => refuse!(Conflict, "This token is not a guest person's. Sign up without it."),
        changed => changed?,
    };
    // Whoever else used this browser as the guest must not hold the account.
    tokens::revoke_all(&mut tx, &id, None).await?;
    tx.commit().await?;
    Ok(Player { id, name, kind: Kind::Human, house: None })
}

pub(crate) async fn open_session(
    app: &App,
    player: &PlayerId,
    scope: Scope,
) -> Result<Credentials> {
    let mut db = app.store.write().await?;
    Ok(Credentials {
        token: tokens::issue(&mut db, player, scope).await?,
        player: get(&mut db, player).await?,
    })
}

pub(crate) async fn bots(db: &mut Db, owner: &PlayerId) -> sqlx::Result<Vec<OwnBot>> {
    let bots = sql!(
        "SELECT id, name, kind, house, (SELECT COUNT(*) FROM tokens WHERE player = players.id) FROM players
        WHERE owner = $1 AND deleted = 0 ORDER BY id",
        owner
    );
    Ok(bots
        .all(db)
        .await?
        .into_iter()
        .map(|(player, has_token)| OwnBot { player, has_token })
        .collect())
}

pub(crate) async fn new_bot(app: &App, owner: &Caller, name: &str) -> Result<Credentials> {
    owner.ensure_account()?;
    let name = text::name(name)?;
    let mut tx = app.store.begin().await?;
    let others = bots(&mut tx, owner.id()).await?;
    if others.len() >= MOST_BOTS {
        refuse!(Conflict, "An account may have {MOST_BOTS} bots. Delete one first.");
    }
    if others.iter().any(|bot| text::key(&bot.player.name) == text::key(&name)) {
        refuse!(NameTaken, "You already have a bot of that name. Choose another.");
    }
    let player = insert(&mut tx, name, Kind::Bot, None).await?;
    sql!("UPDATE players SET owner = $2, expires_at = NULL WHERE id = $1", player.id, owner.id())
        .run(&mut tx)
        .await?;
    let token = tokens::issue_lasting(&mut tx, &player.id).await?;
    tx.commit().await?;
    Ok(Credentials { token, player })
}

pub(crate) async fn own_bot(db: &mut Db, owner: &Caller, bot: &PlayerId) -> Result<Player> {
    let own = bots(db, owner.id()).await?.into_iter().find(|own| own.player.id == *bot);
    own.map(|own| own.player).ok_or_else(|| Problem::not_found("bot of yours"))
}

/// Erases a player and their bots. The rows stay, nameless, for the lobbies that refer to them.
pub(crate) async fn erase(store: &Store, player: &PlayerId) -> sqlx::Result<()> {
    // A DELETE locks rows in an order of its own, which a game that ends meanwhile may cross.
    despite_deadlock(|| try_to_erase(store, player)).await
}

async fn try_to_erase(store: &Store, player: &PlayerId) -> sqlx::Result<()> {
    let mut tx = store.begin().await?;
    let bots = bots(&mut tx, player).await?;
    for id in bots.iter().map(|bot| &bot.player.id).chain([player]) {
        for statement in [
            "UPDATE players SET name = 'Deleted player', email = NULL, email_key = NULL, password = NULL, deleted = 1 WHERE id = $1",
            "DELETE FROM tokens WHERE player = $1",
            "DELETE FROM entries WHERE player = $1",
            "DELETE FROM tallies WHERE player = $1",
            "DELETE FROM ratings WHERE player = $1",
            "DELETE FROM rated_games WHERE player = $1",
            "DELETE FROM high_scores WHERE player = $1",
            "DELETE FROM boards WHERE player_x = $1",
            "UPDATE boards SET player_o = NULL WHERE player_o = $1",
        ] {
            sql!(statement, id).run(&mut tx).await?;
        }
    }
    tx.commit().await
}

/// Forgets a guest whose time is up, unless they have games or a lobby.
pub(crate) async fn expire(app: &App, player: &PlayerId, now: i64) -> Result<()> {
    let mut tx = app.store.begin().await?;
    let forget = sql!(
        "DELETE FROM players WHERE id = $1 AND expires_at < $2
        AND NOT EXISTS (SELECT 1 FROM tallies WHERE player = $1) AND NOT EXISTS (SELECT 1 FROM playing WHERE player = $1)
        AND NOT EXISTS (SELECT 1 FROM members WHERE player = $1) AND NOT EXISTS (SELECT 1 FROM lobbies WHERE host = $1)",
        player,
        now
    );
    if forget.run(&mut tx).await? > 0 {
        tokens::revoke_all(&mut tx, player, None).await?;
    }
    sql!(
        "UPDATE players SET expires_at = $2 WHERE id = $1 AND expires_at IS NOT NULL",
        player,
        now + 12 * LIFE_OF_A_GUEST
    )
    .run(&mut tx)
    .await?;
    Ok(tx.commit().await?)
}
