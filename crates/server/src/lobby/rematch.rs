//! A rematch, which begins once every person in the match has asked for it.

use parlor_api::{Kind, LobbyId, Player, PlayerId, Rematch, Start};

use super::contest::ContestRow;
use super::{Lobbies, queries, start};
use crate::problem::{Result, refuse};
use crate::store::Tx;

impl Lobbies {
    /// Offers one, or accepts the offer.
    pub(crate) async fn ask_for_rematch(
        &self,
        id: &LobbyId,
        caller: &PlayerId,
        wish: Rematch,
    ) -> Result<()> {
        let (mut tx, lobby) = self.begin(id).await?;
        lobby.ensure_open()?;
        let latest = queries::latest_contest(&mut tx, id).await?;
        let Some(mut contest) = latest.filter(|contest| contest.number >= wish.contest) else {
            refuse!(NotFound, "This lobby has no contest {}.", wish.contest);
        };
        // It has begun already.
        if contest.number > wish.contest {
            return Ok(());
        }
        let own = own_index(&contest, caller)?;
        if contest.tournament().is_some() {
            refuse!(Conflict, "A tournament has no rematch. Its host can run it again.");
        }
        start::ensure_over(&mut tx, &mut contest).await?;
        let members = queries::members(&mut tx, id).await?;
        let players = &contest.config.players;
        if let Some(gone) = players.iter().find(|player| !members.has_player(&player.id)) {
            refuse!(Conflict, "{} has gone, so there can be no rematch.", gone.name);
        }

        if !contest.rematch.contains(&own) {
            contest.rematch.push(own);
        }
        // A bot that sits in a lobby is there to play.
        let has_agreed = |(index, player): (usize, &Player)| {
            player.kind == Kind::Bot || player.id == *caller || contest.rematch.contains(&index)
        };
        if !players.iter().enumerate().all(has_agreed) {
            return self.commit_offers(tx, &contest, caller).await;
        }

        let mut ids: Vec<PlayerId> = players.iter().map(|player| player.id.clone()).collect();
        let shared_screen = ids.len() > 1 && ids.iter().all(|id| id == caller);
        ids.dedup();
        ids.rotate_left(1);
        let start = Start { players: Some(ids), shared_screen, ..Start::default() };
        contest.rematch.clear();
        queries::save_rematch(&mut tx, &contest).await?;
        self.insert_contest(&mut tx, lobby, contest.config.settings, start).await?;
        self.commit_and_advance(tx, id).await
    }

    /// Turns an offer down, or takes one's own back.
    pub(crate) async fn drop_rematch(&self, id: &LobbyId, caller: &PlayerId) -> Result<()> {
        let (mut tx, _) = self.begin(id).await?;
        let latest = queries::latest_contest(&mut tx, id).await?;
        let Some(mut contest) = latest.filter(|contest| !contest.rematch.is_empty()) else {
            return Ok(());
        };
        own_index(&contest, caller)?;
        contest.rematch.clear();
        self.commit_offers(tx, &contest, caller).await
    }

    async fn commit_offers(
        &self,
        mut tx: Tx,
        contest: &ContestRow,
        caller: &PlayerId,
    ) -> Result<()> {
        queries::save_rematch(&mut tx, contest).await?;
        self.commit(tx, &contest.lobby).await?;
        for player in contest.config.players.iter().filter(|player| player.id != *caller) {
            self.services.listener.news_for(&contest.lobby, &player.id);
        }
        Ok(())
    }
}

fn own_index(contest: &ContestRow, caller: &PlayerId) -> Result<usize> {
    let Some(index) = contest.index_of(caller) else {
        refuse!(NotAPlayer, "Only those who played the match can ask for a rematch.");
    };
    Ok(index)
}
