//! Routes for leagues.

mod entries;
mod leagues;
mod members;
mod runner;
mod staff;

use super::Routes;

pub(super) fn routes() -> Routes {
    leagues::routes()
        .merge(members::routes())
        .merge(entries::routes())
        .merge(staff::routes())
        .merge(runner::routes())
}
