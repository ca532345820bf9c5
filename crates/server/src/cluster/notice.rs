//! What one node tells the others, and how it is written.

use std::collections::HashSet;
use std::fmt::Write;

use parking_lot::Mutex;
use parlor_api::{GameId, LobbyId};
use tokio::sync::Notify;

/// A payload must stay under 8,000 bytes.
const NOTICES_A_PAYLOAD: usize = 150;
/// Past this they are dropped, and the other nodes find the changes by comparing.
const MOST_WAITING: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ChangeNotice {
    Game(LobbyId, GameId),
    Lobby(LobbyId),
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

/// Each payload is the sender's name and then `LOBBY/GAME` or `LOBBY` for each notice, parted by
/// blanks. Nodes of different versions must agree on it.
pub(super) fn encode(sender: &str, notices: &[ChangeNotice]) -> Vec<String> {
    let payload = |group: &[ChangeNotice]| {
        let mut payload = sender.to_owned();
        for notice in group {
            let _ = match notice {
                ChangeNotice::Game(lobby, game) => write!(payload, " {lobby}/{game}"),
                ChangeNotice::Lobby(lobby) => write!(payload, " {lobby}"),
            };
        }
        payload
    };
    notices.chunks(NOTICES_A_PAYLOAD).map(payload).collect()
}

/// The sender, and the notices.
pub(super) fn decode(payload: &str) -> (&str, Vec<ChangeNotice>) {
    let mut words = payload.split(' ');
    let sender = words.next().unwrap_or_default();
    let notice = |word: &str| match word.split_once('/') {
        Some((lobby, game)) => ChangeNotice::Game(lobby.into(), game.into()),
        None => ChangeNotice::Lobby(word.into()),
    };
    (sender, words.map(notice).collect())
}
