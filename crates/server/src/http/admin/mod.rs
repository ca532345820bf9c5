//! Routes for administrators, and for reporting to them.

mod lobbies;
mod players;
mod reports;
mod scripts;
mod site;

use super::Routes;

pub(super) fn routes() -> Routes {
    players::routes()
        .merge(lobbies::routes())
        .merge(reports::routes())
        .merge(scripts::routes())
        .merge(site::routes())
}
