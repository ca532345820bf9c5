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
/// How `games.outcomes` spells them.
const INITIALS: [(Outcome, &str); 4] =
    [(Outcome::Win, "w"), (Outcome::Draw, "d"), (Outcome::Loss, "l"), (Outcome::Other, "o")];

/// A player's finished games before match `$2`'s game `$3`, by match and then by number.
/// `$5` holds the initials wanted. The filters are worded so that PostgreSQL expects most rows to
/// pass them; otherwise it reads and sorts the whole history.
macro_rules! finished {
    ($condition:literal) => {
        concat!(
            "SELECT g.id, m.terms, g.series, g.result, g.started_at, e.side, g.outcomes, g.scores
            FROM entries e CROSS JOIN games g JOIN matches m ON m.id = e.match_id
            WHERE e.player = $1 AND e.match_id <= $2 AND e.ruleset LIKE $4
            AND g.match_id = e.match_id AND g.number < CASE WHEN e.match_id = $2 THEN $3 ELSE 1000000000 END
            AND replace($5, substr(g.outcomes, CAST(e.side AS INTEGER) + 1, 1), '') <> $5",
            $condition,
            " ORDER BY e.match_id DESC, g.number DESC LIMIT $6"
        )
    };
}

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
    side: u32,
    outcomes: Option<String>,
    scores: Option<Json<Vec<Option<u32>>>>,
}
columns!(Listed { id, terms as json, series as json, result, started_at, side, outcomes, scores });

impl Listed {
    /// `MATCH-NUMBER`, with 0 for the number of an unfinished game.
    fn cursor(&self) -> String {
        format!(
            "{}-{}",
            self.terms.id,
            self.result.as_ref().map_or(0, |_| self.series.played() + 1)
        )
    }

    fn listing(self, player: &PlayerId) -> GameListing {
        let (players, side) = (rows::seated(&self.terms, &self.series), self.side as usize);
        let own = self.outcomes.as_ref().and_then(|outcomes| outcomes.get(side..=side));
        let outcome = INITIALS.iter().find(|&&(_, initial)| Some(initial) == own);
        GameListing {
            id: self.id,
            ruleset: self.terms.ruleset,
            seat: Seat(players.iter().position(|it| it.id == *player).unwrap_or(0) as u8),
            players,
            result: self.result.map(|Json(result)| result),
            outcome: outcome.map_or(Outcome::Unfinished, |&(outcome, _)| outcome),
            score: self.scores.and_then(|Json(scores)| *scores.get(side)?),
            rated: self.terms.settings.rated,
            started_at: self.started_at,
        }
    }
}

pub(crate) fn initial(outcome: Outcome) -> &'static str {
    INITIALS.iter().find(|&&(other, _)| other == outcome).map_or("", |&(_, initial)| initial)
}

fn read_cursor(text: &str) -> Result<(&str, u32)> {
    match text.split_once('-').map(|(id, number)| (id, number.parse())) {
        Some((id, Ok(number))) if ids::is_id(id) => Ok((id, number)),
        _ => refuse!(Invalid, "`after` must be the `next` of an earlier page."),
    }
}

/// Others see only rated games, since a game's id leads to its lobby, which may be private.
pub(crate) async fn games(
    db: &mut Db,
    player: &PlayerId,
    is_own: bool,
    filter: Filter,
) -> Result<GamePage> {
    let Filter { ruleset, outcome, after } = filter;
    let (mut before, number) = after.as_deref().map_or(Ok((NEWEST, 0)), read_cursor)?;
    let (mut listed, limit) = (Vec::<Listed>::new(), PAGE as u32 + 1);
    if number == 0 {
        if is_own && outcome.is_none_or(|it| it == Outcome::Unfinished) {
            let unfinished = "SELECT g.id, m.terms, g.series, g.result, g.started_at, 0, g.outcomes, g.scores
                FROM playing p JOIN matches_now m ON m.id = p.match_id JOIN games g ON g.id = m.game JOIN lobbies l ON l.id = m.lobby
                WHERE p.player = $1 AND p.match_id < $2 AND l.ruleset = COALESCE($3, l.ruleset) ORDER BY p.match_id DESC LIMIT $4";
            listed = sql!(unfinished, player, before, ruleset, limit).all(db).await?;
        }
        before = NEWEST;
    }
    let statement = match is_own {
        true => finished!(""),
        false => finished!(
            " AND e.rated = 1 AND EXISTS (SELECT 1 FROM rated_games r WHERE r.player = $1 AND r.ruleset = e.ruleset AND r.game = g.id)"
        ),
    };
    // A filter that matches nothing would otherwise read the player's whole history to find that out.
    let any = "SELECT 1 FROM tallies WHERE player = $1 AND ruleset = COALESCE($2, ruleset) AND outcome = COALESCE($3, outcome)";
    if sql!(any, player, ruleset, outcome).first::<()>(db).await?.is_some() {
        let ruleset = ruleset.map_or("%", Ruleset::name);
        let wanted = INITIALS.iter().filter(|(other, _)| outcome.is_none_or(|it| it == *other));
        let initials: String = wanted.map(|&(_, initial)| initial).collect();
        listed.extend(
            sql!(statement, player, before, number, ruleset, initials, limit).all(db).await?,
        );
    }
    let next = listed.get(PAGE).and(listed.get(PAGE - 1)).map(Listed::cursor);
    Ok(GamePage {
        games: listed.into_iter().take(PAGE).map(|it| it.listing(player)).collect(),
        next,
    })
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
