//! Routes for leagues.

mod entries;
mod leagues;
mod runner;
mod staff;

use super::Routes;

pub(super) fn routes() -> Routes {
    leagues::routes().merge(entries::routes()).merge(staff::routes()).merge(runner::routes())
}
