//! Open sockets: who is present, who watches what, and what waits to be sent to each.

mod feeds;
mod outbox;
pub(crate) mod presence;
mod session;
pub(crate) mod socket;

pub(crate) use feeds::{Feeds, Topic};
pub(crate) use outbox::{Outbox, Update};
pub(crate) use session::Session;
