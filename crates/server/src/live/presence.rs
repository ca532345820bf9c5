//! Which players are at their lobby, and the sockets on which their games reach them.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use parking_lot::Mutex;
use parlor_api::{Game, LobbyId, PlayerId, ServerMessage, Unseated};

use super::{Outbox, Topic, Update};
use crate::app::App;
use crate::cluster::Hint;
use crate::game::Play;
use crate::problem::Result;
use crate::store::{change_rows, columns, for_rows, row, sql};
use crate::time::{self, MINUTE, SECOND};

/// A client without a socket is present for this long after each request.
const PRESENCE_OF_A_POLL: i64 = 10 * SECOND;
/// Longer than any absence that is forgiven.
const KEPT_AFTER_LEAVING: i64 = 10 * MINUTE;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Whereabouts {
    /// Since when they have had a socket playing.
    pub(crate) connected_at: Option<i64>,
    /// When their last socket closed; 0 if none has.
    pub(crate) dropped_at: i64,
    polled_at: i64,
}
columns!(Whereabouts { connected_at, dropped_at, polled_at });

impl Whereabouts {
    pub(crate) fn away_since(self, now: i64) -> Option<i64> {
        // A request from before the socket closed says nothing about the time after.
        let since = if self.dropped_at >= self.polled_at {
            self.dropped_at
        } else {
            self.polled_at + PRESENCE_OF_A_POLL
        };
        (self.connected_at.is_none() && since <= now).then_some(since)
    }

    fn merge(&mut self, other: Whereabouts) {
        self.connected_at = self.connected_at.into_iter().chain(other.connected_at).min();
        self.dropped_at = self.dropped_at.max(other.dropped_at);
        self.polled_at = self.polled_at.max(other.polled_at);
    }
}

#[derive(Default)]
struct Place {
    whereabouts: Whereabouts,
    outboxes: Vec<Arc<Outbox>>,
}

#[derive(Default)]
pub(crate) struct Presence {
    lobbies: Mutex<HashMap<LobbyId, Vec<(PlayerId, Place)>>>,
    /// What other nodes have not been told.
    unshared: Mutex<HashSet<(LobbyId, PlayerId)>>,
}

impl Presence {
    /// Sends a game to the sockets of its players.
    pub(crate) fn deliver(&self, play: &Play, view: impl FnOnce() -> Game) {
        let outboxes: Vec<Arc<Outbox>> = {
            let lobbies = self.lobbies.lock();
            let places = lobbies.get(&play.terms.lobby).into_iter().flatten();
            let seated =
                places.filter(|(id, _)| play.terms.players.iter().any(|player| player.id == *id));
            seated.flat_map(|(_, place)| place.outboxes.iter().cloned()).collect()
        };
        if !outboxes.is_empty() {
            let update = Update::of_game(view());
            outboxes.iter().for_each(|outbox| outbox.push(update.clone()));
        }
    }

    /// The lobbies in which someone plays through this node.
    pub(crate) fn lobbies(&self) -> Vec<LobbyId> {
        let lobbies = self.lobbies.lock();
        lobbies.iter().filter(|(_, places)| is_attended(places)).map(|(id, _)| id.clone()).collect()
    }

    pub(crate) fn has(&self, lobby: &LobbyId) -> bool {
        self.lobbies.lock().get(lobby).is_some_and(|places| is_attended(places))
    }

    fn here(&self, lobby: &LobbyId, player: &PlayerId) -> Whereabouts {
        let lobbies = self.lobbies.lock();
        let place = lobbies.get(lobby).into_iter().flatten().find(|(id, _)| id == player);
        place.map(|(_, place)| place.whereabouts).unwrap_or_default()
    }

    /// The lobbies in which someone has gone away within the last few seconds.
    pub(crate) fn lately_left(&self, now: i64) -> Vec<LobbyId> {
        let has_left = |(_, place): &(PlayerId, Place)| {
            place.whereabouts.away_since(now).is_some_and(|since| now - since < 4 * SECOND)
        };
        let lobbies = self.lobbies.lock();
        lobbies
            .iter()
            .filter(|(_, places)| places.iter().any(has_left))
            .map(|(id, _)| id.clone())
            .collect()
    }

    pub(crate) fn forget_the_gone(&self, now: i64) {
        self.lobbies.lock().retain(|_, places| {
            places.retain(|(_, place)| {
                place
                    .whereabouts
                    .away_since(now)
                    .is_none_or(|since| now - since < KEPT_AFTER_LEAVING)
            });
            !places.is_empty()
        });
    }
}

fn is_attended(places: &[(PlayerId, Place)]) -> bool {
    places.iter().any(|(_, place)| !place.outboxes.is_empty())
}

fn update(app: &App, lobby: &LobbyId, player: &PlayerId, change: impl FnOnce(&mut Place, i64)) {
    let now = time::now();
    let mut lobbies = app.presence.lobbies.lock();
    let places = lobbies.entry(lobby.clone()).or_default();
    let index = places.iter().position(|(id, _)| id == player).unwrap_or_else(|| {
        places.push((player.clone(), Place::default()));
        places.len() - 1
    });
    let place = &mut places[index].1;
    let was_away = place.whereabouts.away_since(now).is_some();
    change(place, now);
    let has_changed = was_away != place.whereabouts.away_since(now).is_some();
    drop(lobbies);
    if has_changed {
        app.feeds.changed(&Topic::Lobby(lobby.clone()));
    }
    if app.store.is_shared() {
        app.presence.unshared.lock().insert((lobby.clone(), player.clone()));
    }
}

pub(crate) fn note_request(app: &App, lobby: &LobbyId, player: &PlayerId) {
    update(app, lobby, player, |place, now| place.whereabouts.polled_at = now);
}

pub(super) fn attach(app: &App, lobby: &LobbyId, player: &PlayerId, outbox: &Arc<Outbox>) {
    update(app, lobby, player, |place, now| {
        place.outboxes.retain(|other| !Arc::ptr_eq(other, outbox));
        place.outboxes.push(outbox.clone());
        place.whereabouts.connected_at.get_or_insert(now);
    });
}

pub(super) fn detach(app: &App, lobby: &LobbyId, player: &PlayerId, outbox: &Arc<Outbox>) {
    update(app, lobby, player, |place, now| {
        place.outboxes.retain(|other| !Arc::ptr_eq(other, outbox));
        if place.outboxes.is_empty() && place.whereabouts.connected_at.take().is_some() {
            place.whereabouts.dropped_at = now;
        }
    });
}

/// Everyone who has been at the lobby lately, on any node.
pub(crate) async fn all(app: &App, lobby: &LobbyId) -> Result<HashMap<PlayerId, Whereabouts>> {
    let mut found: HashMap<PlayerId, Whereabouts> = HashMap::new();
    if app.store.is_shared() {
        let elsewhere = sql!(
            "SELECT player, connected_at, dropped_at, polled_at FROM presence WHERE lobby = $1 AND node <> $2",
            lobby,
            app.node
        );
        for (player, whereabouts) in elsewhere.list(&app.store).await? {
            found.entry(player).or_default().merge(whereabouts);
        }
    }
    for (player, place) in app.presence.lobbies.lock().get(lobby).into_iter().flatten() {
        found.entry(player.clone()).or_default().merge(place.whereabouts);
    }
    Ok(found)
}

pub(crate) async fn find(app: &App, lobby: &LobbyId, player: &PlayerId) -> Result<Whereabouts> {
    if !app.store.is_shared() {
        return Ok(app.presence.here(lobby, player));
    }
    Ok(all(app, lobby).await?.remove(player).unwrap_or_default())
}

/// Tells the other nodes what has changed, or with `everything` all that this node knows.
pub(crate) async fn share(app: &App, everything: bool) -> Result<()> {
    let mut changed = std::mem::take(&mut *app.presence.unshared.lock());
    if everything {
        for (lobby, places) in app.presence.lobbies.lock().iter() {
            changed.extend(places.iter().map(|(player, _)| (lobby.clone(), player.clone())));
        }
    }
    if changed.is_empty() {
        return Ok(());
    }
    let rows = changed.iter().map(|(lobby, player)| {
        let Whereabouts { connected_at, dropped_at, polled_at } = app.presence.here(lobby, player);
        row![lobby, player, app.node, connected_at, dropped_at, polled_at]
    });
    let statement = "INSERT INTO presence (lobby, player, node, connected_at, dropped_at, polled_at) VALUES {rows}
        ON CONFLICT (lobby, player, node) DO UPDATE
        SET connected_at = excluded.connected_at, dropped_at = excluded.dropped_at, polled_at = excluded.polled_at";
    let rows = rows.collect();
    let written =
        async { change_rows(&mut *app.store.write().await?, statement, rows).await }.await;
    match written {
        Ok(_) => changed.into_iter().for_each(|(lobby, _)| app.hints.send(|| Hint::Lobby(lobby))),
        Err(_) => app.presence.unshared.lock().extend(changed),
    }
    Ok(written.map(drop)?)
}

/// Ends the `play` of whoever here has lost their place in these lobbies, once their games have ended.
pub(crate) async fn unseat_leavers(app: &App, lobbies: &[LobbyId]) -> Result<()> {
    let seated: Vec<(LobbyId, PlayerId, Vec<Arc<Outbox>>)> = {
        let all = app.presence.lobbies.lock();
        let places = lobbies.iter().flat_map(|lobby| {
            all.get(lobby).into_iter().flatten().map(move |place| (lobby, place))
        });
        let attended = places.filter(|(_, (_, place))| !place.outboxes.is_empty());
        attended
            .map(|(lobby, (player, place))| (lobby.clone(), player.clone(), place.outboxes.clone()))
            .collect()
    };
    if seated.is_empty() {
        return Ok(());
    }
    let statement = "SELECT l.id, v.column2, l.finished, m.banned FROM (VALUES {rows}) AS v
        JOIN lobbies l ON l.id = v.column1 LEFT JOIN members m ON m.lobby = l.id AND m.player = v.column2
        WHERE (l.finished = 1 OR COALESCE(m.banned, 1) = 1) AND NOT EXISTS (
            SELECT 1 FROM playing p JOIN matches x ON x.id = p.match_id WHERE p.player = v.column2 AND x.lobby = l.id)";
    let keys = seated.iter().map(|(lobby, player, _)| row![lobby, player]).collect();
    let leavers: Vec<(LobbyId, PlayerId, bool, Option<bool>)> =
        for_rows(&mut *app.store.read().await?, statement, keys).await?;
    for (lobby, player, is_finished, is_banned) in leavers {
        let reason = match is_banned {
            Some(true) => Unseated::Banned,
            Some(false) if is_finished => Unseated::Finished,
            _ => Unseated::Removed,
        };
        let update = Update::new(&ServerMessage::Unseated { lobby: lobby.clone(), reason });
        for outbox in seated
            .iter()
            .filter(|seat| seat.0 == lobby && seat.1 == player)
            .flat_map(|seat| &seat.2)
        {
            outbox.push(update.clone());
            detach(app, &lobby, &player, outbox);
        }
    }
    Ok(())
}
