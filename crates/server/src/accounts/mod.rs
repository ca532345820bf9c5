//! Players, and the ways in which they come in: tokens, passwords, invitations and identities.

mod admission;
mod bots;
mod caller;
mod devices;
mod hashing;
mod identities;
mod passwords;
mod players;
mod posing;
pub(crate) mod queries;
mod recheck;
mod resets;
mod tokens;

use std::sync::Arc;

pub(crate) use admission::Admission;
pub(crate) use bots::insert_stand_in;
pub(crate) use caller::{Caller, Scope};
use hashing::HashingPool;
pub(crate) use identities::ProvidedUser;
use parlor_api::SignUpMode;
pub use passwords::reset_password;
pub(crate) use passwords::{check_email, check_password_length};
pub(crate) use players::{LIFE_OF_A_GUEST, insert_player, new_name};
pub(crate) use queries::Account;
pub(crate) use recheck::CheckedToken;
use recheck::RecheckQueue;
pub(crate) use resets::issue_reset;
pub(crate) use tokens::{UserAgent, issue_lasting};

use crate::config::Config;
use crate::limits::Limits;
use crate::store::Store;

pub(crate) struct Accounts {
    store: Store,
    limits: Arc<Limits>,
    pub(crate) sign_up_mode: SignUpMode,
    pub(crate) admits_guests: bool,
    hashing: HashingPool,
    rechecks: RecheckQueue,
}

impl Accounts {
    pub(crate) fn new(store: Store, limits: Arc<Limits>, config: &Config) -> Accounts {
        Accounts {
            store,
            limits,
            sign_up_mode: config.sign_up,
            admits_guests: config.guests,
            hashing: HashingPool::new(),
            rechecks: RecheckQueue::default(),
        }
    }
}
