//! What Parlor's own routes and other programs' routes share: every service, the parts of a
//! request, and what each request passes through.

mod app;
mod extract;
mod middleware;

pub(crate) use app::{App, AppState};
pub(crate) use extract::{Body, Id, LARGEST_BODY, Params, client_address, read_body};
pub(crate) use middleware::{cors, observe};
