//! What the history says about each player.

use super::{Bracket, Format, Pairing, Played, Tournament, better_seed};

const LOSSES_TO_LEAVE: u32 = 2;

#[derive(Clone, Default)]
pub(super) struct Entrant {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub byes: u32,
    /// Games won, drawn and lost.
    pub games: [u32; 3],
    /// Each opponent, with the share of that match's point which this player took.
    pub meetings: Vec<(usize, f64)>,
    pub first_lost_in: Option<u32>,
    pub eliminated_in: Option<u32>,
    pub withdrawn: bool,
    /// Matches opened, less matches in which the opponent opened.
    openings: i64,
}

impl Entrant {
    pub(super) fn half_points(&self) -> u32 {
        2 * (self.wins + self.byes) + self.draws
    }

    pub(super) fn has_met(&self, player: usize) -> bool {
        self.meetings.iter().any(|&(opponent, _)| opponent == player)
    }
}

pub(super) struct Ledger {
    pub entrants: Vec<Entrant>,
    pub last_round: u32,
    format: Format,
}

impl Ledger {
    pub(super) fn new(tournament: &Tournament, history: &[Played], withdrawn: &[usize]) -> Ledger {
        let Tournament { format, players } = *tournament;
        let entrants = (0..players)
            .map(|player| Entrant { withdrawn: withdrawn.contains(&player), ..Entrant::default() })
            .collect();
        let mut history: Vec<&Played> = history
            .iter()
            .filter(|played| played.pairing.players.iter().all(|&player| player < players))
            .collect();
        history.sort_by_key(|played| played.pairing.round);
        let last_round = history.last().map_or(0, |played| played.pairing.round);
        let mut last_played = vec![0; players];
        for Played { pairing, .. } in &history {
            pairing.players.iter().for_each(|&player| last_played[player] = pairing.round);
        }

        let mut ledger = Ledger { entrants, last_round, format };
        for round in history.chunk_by(|a, b| a.pairing.round == b.pairing.round) {
            if format != Format::RoundRobin {
                ledger.credit_byes(round, &last_played);
            }
            round.iter().for_each(|played| ledger.record(played));
        }
        if format == Format::RoundRobin {
            ledger.credit_walkovers();
        }
        ledger
    }

    /// Those who may still be paired, in seeding order.
    pub(super) fn remaining(&self) -> Vec<usize> {
        let stays = |entrant: &Entrant| !entrant.withdrawn && entrant.eliminated_in.is_none();
        (0..self.entrants.len()).filter(|&player| stays(&self.entrants[player])).collect()
    }

    /// A match of the next round, opened by whoever has opened less often.
    pub(super) fn pairing(&self, mut players: [usize; 2], bracket: Option<Bracket>) -> Pairing {
        players.sort_by_key(|&player| self.entrants[player].openings);
        Pairing { round: self.last_round.saturating_add(1), players, bracket }
    }

    fn record(&mut self, played: &Played) {
        let Pairing { round, players, .. } = played.pairing;
        let eliminates = self.format.needs_winner();
        let winner =
            played.winner.filter(|&side| side < 2).or(eliminates.then_some(better_seed(players)));
        for side in 0..2 {
            let entrant = &mut self.entrants[players[side]];
            let (tally, share) = match winner {
                None => (&mut entrant.draws, 0.5),
                Some(winner) if winner == side => (&mut entrant.wins, 1.0),
                Some(_) => (&mut entrant.losses, 0.0),
            };
            *tally += 1;
            entrant.meetings.push((players[1 - side], share));
            entrant.openings += if side == 0 { 1 } else { -1 };
            let games = [played.wins[side], played.draws, played.wins[1 - side]];
            for (total, more) in entrant.games.iter_mut().zip(games) {
                *total = total.saturating_add(more);
            }
            if entrant.losses > 0 {
                entrant.first_lost_in.get_or_insert(round);
            }
            if eliminates && entrant.losses >= LOSSES_TO_LEAVE {
                entrant.eliminated_in.get_or_insert(round);
            }
        }
    }

    /// A bye is not stored: it is a round that a player sat out while their bracket played.
    fn credit_byes(&mut self, matches: &[&Played], last_played: &[u32]) {
        let round = matches[0].pairing.round;
        let mut played = vec![false; self.entrants.len()];
        matches.iter().flat_map(|m| m.pairing.players).for_each(|player| played[player] = true);
        let eliminates = self.format.needs_winner();
        for losses in 0..LOSSES_TO_LEAVE {
            let (busy, idle): (Vec<usize>, Vec<usize>) = (0..played.len())
                .filter(|&p| losses == if eliminates { self.entrants[p].losses } else { 0 })
                .filter(|&p| !self.entrants[p].withdrawn || last_played[p] >= round)
                .partition(|&p| played[p]);
            let still_playing = round == self.last_round && idle.len() > 1;
            if !busy.is_empty() && !still_playing {
                idle.into_iter().for_each(|player| self.entrants[player].byes += 1);
            }
        }
    }

    /// Without these, a withdrawal would favour those who had already met that player.
    fn credit_walkovers(&mut self) {
        let gone: Vec<bool> = self.entrants.iter().map(|entrant| entrant.withdrawn).collect();
        let withdrawals = gone.iter().filter(|&&gone| gone).count();
        for entrant in self.entrants.iter_mut().filter(|entrant| !entrant.withdrawn) {
            let met = entrant.meetings.iter().filter(|&&(opponent, _)| gone[opponent]).count();
            entrant.byes = withdrawals.saturating_sub(met) as u32;
        }
    }
}
