//! Email addresses and passwords.

use std::sync::{Arc, LazyLock};

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use parlor_api::PlayerId;
use tokio::sync::Semaphore;

use super::tokens::{self, Caller};
use crate::app::App;
use crate::game::house::in_pool;
use crate::limits::{Address, Guess};
use crate::problem::{Problem, Result, refuse};
use crate::store::{Store, sql};
use crate::time::{self, SECOND};
use crate::{Error, ids, text};

const SHORTEST: usize = 8;
const LONGEST: usize = 1024;
const LONGEST_EMAIL: usize = 254;
/// About five seconds' work.
const MOST_WAITING: usize = 200;

/// Argon2id takes 19 MiB and some 20 ms, so one hash is made at a time.
pub(crate) struct Hashers {
    pool: Arc<Semaphore>,
    queue: Semaphore,
}

impl Default for Hashers {
    fn default() -> Hashers {
        Hashers { pool: Arc::new(Semaphore::new(1)), queue: Semaphore::new(MOST_WAITING) }
    }
}

impl Hashers {
    async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let _place = self
            .queue
            .try_acquire()
            .map_err(|_| Problem::too_many("people signing in", 5 * SECOND))?;
        in_pool(&self.pool, work).await
    }

    pub(crate) async fn hash(&self, password: String) -> Result<String> {
        if password.is_empty() || password.len() > LONGEST {
            refuse!(Invalid, "The password must have 1 to {LONGEST} bytes.");
        }
        self.run(move || hash(&password)).await?
    }
}

fn hash(password: &str) -> Result<String> {
    Ok(Argon2::default().hash_password(password.as_bytes()).map_err(Problem::internal)?.to_string())
}

pub(crate) fn ensure_long_enough(password: &str) -> Result<()> {
    if password.chars().count() < SHORTEST {
        refuse!(Invalid, "The password is too short. Use at least {SHORTEST} characters.");
    }
    Ok(())
}

/// Any short line of text. No mail is ever sent to it.
pub(crate) fn email(text: &str) -> Result<String> {
    let email = text::line("email address", text, LONGEST_EMAIL)?;
    if email.is_empty() {
        refuse!(Invalid, "The email address is empty.");
    }
    Ok(email)
}

/// The account that this email address and password open.
pub(crate) async fn verify(
    app: &App,
    address: Address,
    email: &str,
    password: String,
) -> Result<PlayerId> {
    /// Checked when there is no account, so that the answer takes as long.
    static DECOY: LazyLock<String> =
        LazyLock::new(|| hash(&ids::secret::<16>()).unwrap_or_default());

    let key = text::key(&self::email(email).unwrap_or_default());
    let guesses = Guess::password(address, &key);
    let allow = || guesses.iter().try_for_each(|guess| app.limits.allow(guess));
    allow()?;
    let account = sql!("SELECT id, password FROM players WHERE email_key = $1", key);
    let (player, stored): (Option<PlayerId>, Option<String>) =
        account.find(&app.store).await?.unzip();
    let is_right = app.hashers.run(move || {
        let stored = PasswordHash::new(stored.as_ref().unwrap_or_else(|| &DECOY));
        stored.is_ok_and(|stored| {
            Argon2::default().verify_password(password.as_bytes(), &stored).is_ok()
        })
    });
    let is_right = is_right.await?;
    // Guesses sent all at once were all allowed before any was counted.
    allow()?;
    if let Some(player) = player.filter(|_| is_right) {
        return Ok(player);
    }
    for guess in &guesses {
        app.limits.note_wrong(&app.store, guess).await?;
    }
    refuse!(WrongPassword, "The email address or the password is wrong.")
}

/// For a step that a stolen token should not be enough for.
pub(crate) async fn confirm(
    app: &App,
    address: Address,
    caller: &Caller,
    password: String,
) -> Result<()> {
    caller.ensure_account()?;
    match verify(app, address, caller.email.as_deref().unwrap_or_default(), password).await {
        Err(problem) if problem.code() == parlor_api::ErrorCode::WrongPassword => {
            refuse!(Forbidden, "That is not your current password.")
        }
        verified => verified.map(drop),
    }
}

/// Signs the account out everywhere but here.
pub(crate) async fn change(
    app: &App,
    address: Address,
    caller: &Caller,
    old: String,
    new: String,
) -> Result<()> {
    confirm(app, address, caller, old).await?;
    let hash = app.hashers.hash(new).await?;
    Ok(replace(&app.store, caller.id(), &hash, Some(&caller.token_hash)).await?)
}

async fn replace(
    store: &Store,
    player: &PlayerId,
    hash: &str,
    spared_token: Option<&str>,
) -> sqlx::Result<()> {
    let mut tx = store.begin().await?;
    sql!(
        "UPDATE players SET password = $2, updated_at = $3 WHERE id = $1",
        player,
        hash,
        time::now()
    )
    .run(&mut tx)
    .await?;
    tokens::revoke_all(&mut tx, player, spared_token).await?;
    tx.commit().await
}

/// Gives an account a new random password, which it returns, and signs it out everywhere.
/// The server may be running.
pub async fn reset_password(database: &str, email: &str) -> Result<String, Error> {
    let store = Store::open_existing(database).await?;
    let reset = async {
        let account =
            sql!("SELECT id FROM players WHERE email_key = $1", text::key(&self::email(email)?));
        let Some(player) = account.find(&store).await? else {
            refuse!(NotFound, "no account has the email address {email:?}")
        };
        let password = ids::secret::<8>();
        replace(&store, &player, &hash(&password)?, None).await?;
        Ok(password)
    };
    let reset: Result<String> = reset.await;
    store.close().await;
    reset.map_err(|problem| Error::Refused(problem.to_string()))
}
