//! Routes for uploading and retiring scripts.

use axum::Json;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use parlor_api::ManagedScript;
use parlor_rules::Script;
use utoipa_axum::routes;

use crate::admin::Admin;
use crate::edge::{AppState, Id, read_body};
use crate::http::Routes;
use crate::limits::{Address, Limit};
use crate::problem::{Result, refuse};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(managed_scripts, upload_script))
        .routes(routes!(retire_script, restore_script))
}

/// Every script that the site has, retired or not.
#[utoipa::path(get, path = "/admin/scripts", responses((status = 200, body = Vec<ManagedScript>)))]
async fn managed_scripts(State(app): AppState, admin: Admin) -> Json<Vec<ManagedScript>> {
    Json(app.administration.scripts(&admin))
}

/// Checks a script and offers it, in place of any earlier upload of its name.
#[utoipa::path(post, path = "/admin/scripts", request_body(content = String, content_type = "text/plain"), responses((status = 201, body = ManagedScript)))]
async fn upload_script(
    State(app): AppState,
    admin: Admin,
    address: Address,
    request: Request,
) -> Result<(StatusCode, Json<ManagedScript>)> {
    app.limits.spend(Limit::Uploads, address)?;
    let Ok(source) = String::from_utf8(read_body(request, Script::LARGEST).await?.into()) else {
        refuse!(Invalid, "This file is not UTF-8 text. Save it as UTF-8.");
    };
    Ok((StatusCode::CREATED, Json(app.administration.upload_script(&admin, source).await?)))
}

/// Lets no new lobby be made for a script. Those that exist play on.
#[utoipa::path(put, path = "/admin/scripts/{name}/retirement", responses((status = 204)))]
async fn retire_script(
    State(app): AppState,
    admin: Admin,
    Id(name): Id<String>,
) -> Result<StatusCode> {
    app.administration.set_retired(&admin, &name, true).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Offers a retired script again.
#[utoipa::path(delete, path = "/admin/scripts/{name}/retirement", responses((status = 204)))]
async fn restore_script(
    State(app): AppState,
    admin: Admin,
    Id(name): Id<String>,
) -> Result<StatusCode> {
    app.administration.set_retired(&admin, &name, false).await?;
    Ok(StatusCode::NO_CONTENT)
}
