//! Parlor's routes and other programs' routes, on one port.

use std::io;
use std::sync::Arc;

use axum::Router;
use axum::middleware::{from_fn, from_fn_with_state};

use crate::config::WebApp;
use crate::edge::{self, App};
use crate::{compat, http};

pub(super) fn router(app: &Arc<App>, web_app: WebApp) -> io::Result<Router> {
    let routes = http::routes(web_app)?
        .merge(compat::routes())
        .layer(compat::uabc_layer(app))
        .layer(from_fn_with_state(app.clone(), edge::observe))
        .layer(edge::cors())
        .with_state(app.clone());
    // Paths must be tidied before they are routed, hence a router round the router.
    Ok(Router::new().fallback_service(routes).layer(from_fn(compat::be_lenient)))
}
