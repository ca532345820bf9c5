//! What Parlor's own routes and other programs' routes share: every service, the parts of a
//! request, and what each request passes through.

mod app;
mod credentials;
mod exports;
mod extract;
mod middleware;
mod proxies;

pub(crate) use app::{App, AppState};
pub(crate) use credentials::{BearerToken, Holder, Organiser};
pub(crate) use exports::{Export, Exports, json_response};
pub(crate) use extract::{Body, Id, LARGEST_BODY, Params, read_body};
pub(crate) use middleware::{cors, observe};
pub(crate) use proxies::TrustedProxies;
