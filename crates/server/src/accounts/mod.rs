//! Players, their tokens and their passwords.

mod bots;
mod caller;
mod hashing;
mod passwords;
mod players;
pub(crate) mod queries;
mod recheck;
mod tokens;

use std::sync::Arc;

pub(crate) use caller::{Caller, Scope};
use hashing::HashingPool;
pub use passwords::reset_password;
pub(crate) use passwords::{check_email, check_password_length};
pub(crate) use players::{LIFE_OF_A_GUEST, insert_player};
pub(crate) use queries::Account;
pub(crate) use recheck::CheckedToken;
use recheck::RecheckQueue;

use crate::limits::Limits;
use crate::store::Store;

pub(crate) struct Accounts {
    store: Store,
    limits: Arc<Limits>,
    hashing: HashingPool,
    rechecks: RecheckQueue,
}

impl Accounts {
    pub(crate) fn new(store: Store, limits: Arc<Limits>) -> Accounts {
        Accounts { store, limits, hashing: HashingPool::new(), rechecks: RecheckQueue::default() }
    }
}
