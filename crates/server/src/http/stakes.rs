//! Routes for the page that plays for ether.

use axum::Json;
use axum::extract::State;
use parlor_api::{ChainAnswer, ChainRequest, StakeChain, StakeInfo};
use utoipa_axum::routes;

use super::Routes;
use crate::edge::{AppState, Body};
use crate::problem::{Problem, Result, refuse};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(stake)).routes(routes!(ask_local_chain))
}

/// The chain and the contract for staked games.
#[utoipa::path(get, path = "/stake", responses((status = 200, body = StakeInfo)))]
async fn stake(State(app): AppState) -> Json<StakeInfo> {
    let chain = app.stakes.as_ref().map(|stakes| StakeChain {
        id: stakes.chain,
        contract: stakes.contract.clone(),
        local: stakes.relay.is_some(),
    });
    Json(StakeInfo { chain })
}

/// Reads the chain of `parlor stake local`, or calls its contract from a play account.
#[utoipa::path(post, path = "/stake/rpc", request_body = ChainRequest, responses((status = 200, body = ChainAnswer)))]
async fn ask_local_chain(
    State(app): AppState,
    Body(request): Body<ChainRequest>,
) -> Result<Json<ChainAnswer>> {
    let Some(relay) = app.stakes.as_ref().and_then(|stakes| stakes.relay.as_ref()) else {
        refuse!(NotFound, "This server has no local chain. `parlor stake local` starts one.")
    };
    relay(request).await.map(Json).map_err(|error| Problem::new(error.code, error.message))
}
