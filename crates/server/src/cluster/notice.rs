//! What one node tells the others, and how it is written.

use std::collections::HashSet;

use parking_lot::Mutex;
use parlor_api::{GameId, LobbyId, PlayerId};
use tokio::sync::Notify;

/// A payload must stay under 8,000 bytes, and may pass this by one notice.
const FULL_PAYLOAD: usize = 7_500;
/// Past this they are dropped, and the other nodes find the changes by comparing.
const MOST_WAITING: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ChangeNotice {
    /// With the people who play it, who may follow it through any node.
    Game(LobbyId, GameId, Vec<PlayerId>),
    Lobby(LobbyId),
    News(LobbyId, PlayerId),
}

/// The notices that have not been sent yet, in order.
#[derive(Default)]
pub(crate) struct NoticeQueue {
    waiting: Mutex<Vec<ChangeNotice>>,
    has_some: Notify,
}

impl NoticeQueue {
    pub(crate) fn push(&self, notice: ChangeNotice) {
        let mut waiting = self.waiting.lock();
        if waiting.len() < MOST_WAITING {
            waiting.push(notice);
        }
        self.has_some.notify_one();
    }

    /// Waits for a push, and takes all that is there, each once.
    pub(super) async fn take(&self) -> Vec<ChangeNotice> {
        self.has_some.notified().await;
        let mut notices = std::mem::take(&mut *self.waiting.lock());
        let mut seen = HashSet::new();
        notices.retain(|notice| seen.insert(notice.clone()));
        notices
    }
}

/// Each payload is the sender's name and then `LOBBY/GAME/PERSON…`, `LOBBY` or `LOBBY@PLAYER` for
/// each notice, parted by blanks. Nodes of different versions on one schema must agree on it.
pub(super) fn encode(sender: &str, notices: &[ChangeNotice]) -> Vec<String> {
    let mut payloads: Vec<String> = Vec::new();
    for notice in notices {
        let word = match notice {
            ChangeNotice::Game(lobby, game, people) => {
                let ids = [lobby.as_str(), game.as_str()].into_iter();
                ids.chain(people.iter().map(PlayerId::as_str)).collect::<Vec<_>>().join("/")
            }
            ChangeNotice::Lobby(lobby) => lobby.to_string(),
            ChangeNotice::News(lobby, player) => format!("{lobby}@{player}"),
        };
        match payloads.last_mut().filter(|payload| payload.len() < FULL_PAYLOAD) {
            Some(payload) => payload.extend([" ", &word]),
            None => payloads.push(format!("{sender} {word}")),
        }
    }
    payloads
}

/// The sender, and the notices.
pub(super) fn decode(payload: &str) -> (&str, Vec<ChangeNotice>) {
    let mut words = payload.split(' ');
    let sender = words.next().unwrap_or_default();
    (sender, words.map(decode_notice).collect())
}

fn decode_notice(word: &str) -> ChangeNotice {
    if let Some((lobby, player)) = word.split_once('@') {
        return ChangeNotice::News(lobby.into(), player.into());
    }
    let mut ids = word.split('/');
    let lobby = ids.next().unwrap_or_default().into();
    match ids.next() {
        Some(game) => ChangeNotice::Game(lobby, game.into(), ids.map(PlayerId::from).collect()),
        None => ChangeNotice::Lobby(lobby),
    }
}
