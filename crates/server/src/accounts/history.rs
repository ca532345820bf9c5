//! A player's games and record.

use parlor_api::{
    GameId, GameListing, GamePage, Outcome, Player, PlayerId, PlayerRating, Profile, RatingPoint,
    RulesetRecord,
};
use parlor_contest::Series;
use parlor_rules::{GameResult, Ruleset, Seat};
use serde::Deserialize;
use utoipa::IntoParams;

use super::players;
use crate::game::{Terms, rows};
use crate::ids;
use crate::problem::{Problem, Result, refuse};
use crate::store::{Db, Json, columns, sql};

const PAGE: usize = 20;
/// Sorts after every id.
const NEWEST: &str = "~";
/// Begins a cursor that is still among the unfinished games.
const UNFINISHED: &str = "playing-";

columns!(RatingPoint { at, rating });

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Filter {
    ruleset: Option<Ruleset>,
    outcome: Option<Outcome>,
    /// The `next` of the page before.
    after: Option<String>,
}

struct Listed {
    id: GameId,
    terms: Terms,
    series: Series,
    result: Option<Json<GameResult>>,
    started_at: i64,
    outcome: Outcome,
    score: Option<u32>,
}
columns!(Listed { id, terms as json, series as json, result, started_at, outcome, score });

/// Others see only rated games, since a game's id leads to its lobby, which may be private.
pub(crate) async fn games(
    db: &mut Db,
    player: &PlayerId,
    is_own: bool,
    filter: Filter,
) -> Result<GamePage> {
    let Filter { ruleset, outcome, after } = filter;
    if after.as_ref().is_some_and(|after| !ids::is_id(after.trim_start_matches(UNFINISHED))) {
        refuse!(Invalid, "`after` must be the `next` of an earlier page.");
    }
    let playing_before =
        after.as_deref().map_or(Some(NEWEST), |after| after.strip_prefix(UNFINISHED));
    let ended_before = after.as_deref().filter(|_| playing_before.is_none()).unwrap_or(NEWEST);
    let (mut listed, limit) = (Vec::<Listed>::new(), PAGE as u32 + 1);
    if let Some(before) =
        playing_before.filter(|_| is_own && outcome.is_none_or(|it| it == Outcome::Unfinished))
    {
        let unfinished = "SELECT g.id, m.terms, g.series, g.result, g.started_at, 'unfinished', NULL
            FROM playing p JOIN matches m ON m.id = p.match_id JOIN games g ON g.id = m.game JOIN lobbies l ON l.id = m.lobby
            WHERE p.player = $1 AND p.match_id < $2 AND l.ruleset = COALESCE($3, l.ruleset) ORDER BY p.match_id DESC LIMIT $4";
        listed = sql!(unfinished, player, before, ruleset, limit).all(db).await?;
    }
    let own = "SELECT g.id, m.terms, g.series, g.result, g.started_at, r.outcome, r.score
        FROM results r JOIN games g ON g.id = r.game JOIN matches m ON m.id = g.match_id
        WHERE r.player = $1 AND r.game < $2 AND r.ruleset = COALESCE($3, r.ruleset) AND r.outcome = COALESCE($4, r.outcome)
        ORDER BY r.game DESC LIMIT $5";
    let rated = "SELECT g.id, m.terms, g.series, g.result, g.started_at, r.outcome, r.score
        FROM rated_games x JOIN results r ON r.player = x.player AND r.game = x.game
        JOIN games g ON g.id = r.game JOIN matches m ON m.id = g.match_id
        WHERE x.player = $1 AND x.game < $2 AND x.ruleset = COALESCE($3, x.ruleset) AND r.outcome = COALESCE($4, r.outcome)
        ORDER BY x.game DESC LIMIT $5";
    // A filter that matches nothing would otherwise read the player's whole history to find that out.
    let any = "SELECT 1 FROM tallies WHERE player = $1 AND ruleset = COALESCE($2, ruleset) AND outcome = COALESCE($3, outcome)";
    if sql!(any, player, ruleset, outcome).first::<()>(db).await?.is_some() {
        listed.extend(
            sql!(if is_own { own } else { rated }, player, ended_before, ruleset, outcome, limit)
                .all(db)
                .await?,
        );
    }
    let next = listed.get(PAGE).and(listed.get(PAGE - 1)).map(|last| match last.outcome {
        Outcome::Unfinished => format!("{UNFINISHED}{}", last.terms.id),
        _ => last.id.to_string(),
    });
    let listing = |Listed { id, terms, series, result, started_at, outcome, score }| {
        let players = rows::seated(&terms, &series);
        let seat = Seat(players.iter().position(|seated| seated.id == *player).unwrap_or(0) as u8);
        let (ruleset, rated, result) =
            (terms.ruleset, terms.settings.rated, result.map(|Json(result)| result));
        GameListing { id, ruleset, players, seat, result, outcome, score, rated, started_at }
    };
    Ok(GamePage { games: listed.into_iter().take(PAGE).map(listing).collect(), next })
}

pub(crate) async fn profile(db: &mut Db, id: &PlayerId) -> Result<Profile> {
    let found = sql!(
        "SELECT id, name, kind, house, owner, created_at FROM players WHERE id = $1 AND deleted = 0",
        id
    );
    let (player, owner, created_at): (Player, Option<PlayerId>, i64) =
        found.first(db).await?.ok_or_else(|| Problem::not_found("player"))?;
    let tallies: Vec<(Ruleset, Outcome, u32, Option<u32>)> =
        sql!("SELECT ruleset, outcome, games, best_score FROM tallies WHERE player = $1", id)
            .all(db)
            .await?;
    let mut records = Vec::new();
    for &ruleset in
        Ruleset::ALL.iter().filter(|&&ruleset| tallies.iter().any(|tally| tally.0 == ruleset))
    {
        let own = || tallies.iter().filter(|tally| tally.0 == ruleset);
        let count = |outcome| own().filter(|tally| tally.1 == outcome).map(|tally| tally.2).sum();
        let rating = sql!(
            "SELECT rating, deviation, volatility, games FROM ratings WHERE player = $1 AND ruleset = $2",
            id,
            ruleset
        );
        let history = "SELECT at, rating FROM rated_games WHERE player = $1 AND ruleset = $2 AND rating IS NOT NULL ORDER BY game DESC LIMIT 500";
        records.push(RulesetRecord {
            ruleset,
            games: own().map(|tally| tally.2).sum(),
            wins: count(Outcome::Win),
            draws: count(Outcome::Draw),
            losses: count(Outcome::Loss),
            best_score: own().filter_map(|tally| tally.3).max(),
            rating: rating.first::<PlayerRating>(db).await?,
            history: sql!(history, id, ruleset).all(db).await?.into_iter().rev().collect(),
        });
    }
    let owner = match owner {
        Some(owner) => Some(players::get(db, &owner).await?),
        None => None,
    };
    Ok(Profile { player, owner, created_at, records })
}
