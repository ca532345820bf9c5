//! Argon2id, which takes 19 MiB and some 20 ms, so one hash is made at a time.

use std::sync::LazyLock;
use std::time::Duration;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use tokio::sync::Semaphore;

use crate::ids;
use crate::problem::{Problem, Result, refuse};
use crate::tasks::BlockingPool;

const LONGEST_PASSWORD: usize = 1024;
const MOST_WAITING: usize = 200;
/// About as long as a full queue takes.
const RETRY_AFTER: Duration = Duration::from_secs(5);

pub(super) struct HashingPool {
    pool: BlockingPool,
    queue: Semaphore,
}

impl HashingPool {
    pub(super) fn new() -> HashingPool {
        HashingPool { pool: BlockingPool::new(1), queue: Semaphore::new(MOST_WAITING) }
    }

    pub(super) async fn hash(&self, password: String) -> Result<String> {
        if password.is_empty() || password.len() > LONGEST_PASSWORD {
            refuse!(Invalid, "The password must have 1 to {LONGEST_PASSWORD} bytes.");
        }
        self.run(move || hash(&password)).await?
    }

    /// With no stored hash it checks a decoy, so that the answer takes as long.
    pub(super) async fn matches(&self, password: String, stored: Option<String>) -> Result<bool> {
        static DECOY: LazyLock<String> =
            LazyLock::new(|| hash(&ids::secret::<16>()).unwrap_or_default());

        let verify = move || {
            let Ok(stored) = PasswordHash::new(stored.as_ref().unwrap_or_else(|| &DECOY)) else {
                return false;
            };
            Argon2::default().verify_password(password.as_bytes(), &stored).is_ok()
        };
        self.run(verify).await
    }

    async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let Ok(_place) = self.queue.try_acquire() else {
            return Err(Problem::too_many("people signing in", RETRY_AFTER));
        };
        Ok(self.pool.run(work).await?)
    }
}

fn hash(password: &str) -> Result<String> {
    let hash = Argon2::default().hash_password(password.as_bytes()).map_err(Problem::internal)?;
    Ok(hash.to_string())
}
