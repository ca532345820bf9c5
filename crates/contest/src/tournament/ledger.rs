//! What the history says about each player.

use super::{Bracket, Bye, Format, History, Pairing, Played, Tournament, better_seed};

const LOSSES_TO_LEAVE: u32 = 2;

#[derive(Clone, Default)]
pub(super) struct Entrant {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub byes: u32,
    /// Games won, drawn and lost.
    pub games: [u32; 3],
    pub meetings: Vec<Meeting>,
    pub first_lost_in: Option<u32>,
    pub eliminated_in: Option<u32>,
    /// The last round in which they had a game that counted.
    pub last_played_in: u32,
    /// Matches that they lost with no such game.
    pub unplayed_losses: u32,
    pub withdrawn: bool,
    pub absent: bool,
    /// Matches opened, less matches in which the opponent opened.
    openings: i64,
}

/// A finished match, as one of its players had it.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub opponent: usize,
    /// Of the match's point.
    pub share: f64,
    pub game_difference: f64,
}

impl Entrant {
    pub(super) fn half_points(&self) -> u32 {
        2 * (self.wins + self.byes) + self.draws
    }

    pub(super) fn has_met(&self, player: usize) -> bool {
        self.meetings.iter().any(|meeting| meeting.opponent == player)
    }
}

pub(super) struct Ledger {
    pub entrants: Vec<Entrant>,
    pub last_round: u32,
    pub byes: Vec<Bye>,
    format: Format,
}

impl Ledger {
    pub(super) fn new(tournament: &Tournament, history: &History) -> Ledger {
        let Tournament { format, players } = *tournament;
        let entrant = |player| Entrant {
            withdrawn: history.withdrawn.contains(&player),
            absent: history.is_absent(player),
            ..Entrant::default()
        };
        let entrants = (0..players).map(entrant).collect();

        let is_in_range = |pairing: &Pairing| pairing.players.iter().all(|&it| it < players);
        let mut played: Vec<&Played> =
            history.played.iter().filter(|played| is_in_range(&played.pairing)).collect();
        played.sort_by_key(|played| played.pairing.round);
        let last_round = played.last().map_or(0, |played| played.pairing.round);
        let mut ledger = Ledger { entrants, last_round, byes: Vec::new(), format };

        if format == Format::RoundRobin {
            ledger.record_round_robin(&played);
            return ledger;
        }
        let finished = played.iter().map(|played| played.pairing);
        let pairings: Vec<Pairing> =
            finished.chain(history.unfinished.iter().copied().filter(is_in_range)).collect();
        for round in played.chunk_by(|a, b| a.pairing.round == b.pairing.round) {
            ledger.credit_byes(round[0].pairing.round, &pairings);
            round.iter().for_each(|played| ledger.record(played));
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
        let is_no_show = played.winner.is_none() && !played.has_games();
        let winner =
            played.winner.filter(|&side| side < 2).or(eliminates.then_some(better_seed(players)));
        for side in 0..2 {
            let entrant = &mut self.entrants[players[side]];
            let (tally, share) = match winner {
                _ if is_no_show => (&mut entrant.losses, 0.0),
                None => (&mut entrant.draws, 0.5),
                Some(winner) if winner == side => (&mut entrant.wins, 1.0),
                Some(_) => (&mut entrant.losses, 0.0),
            };
            *tally += 1;
            entrant.meetings.push(Meeting {
                opponent: players[1 - side],
                share,
                game_difference: f64::from(played.wins[side]) - f64::from(played.wins[1 - side]),
            });
            if played.has_games() {
                entrant.last_played_in = round;
            } else if share == 0.0 {
                entrant.unplayed_losses += 1;
            }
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

    /// A bye is not stored: it is a round that one player sat out while their bracket played.
    fn credit_byes(&mut self, round: u32, pairings: &[Pairing]) {
        let mut is_paired = vec![false; self.entrants.len()];
        let mut is_paired_later = is_paired.clone();
        for pairing in pairings {
            for player in pairing.players {
                is_paired[player] |= pairing.round == round;
                is_paired_later[player] |= pairing.round > round;
            }
        }

        let eliminates = self.format.needs_winner();
        for losses in 0..LOSSES_TO_LEAVE {
            let (busy, idle): (Vec<usize>, Vec<usize>) = (0..self.entrants.len())
                .filter(|&p| losses == if eliminates { self.entrants[p].losses } else { 0 })
                .filter(|&p| !self.entrants[p].withdrawn || is_paired[p] || is_paired_later[p])
                .partition(|&p| is_paired[p]);
            if let [player] = idle[..]
                && !busy.is_empty()
            {
                self.entrants[player].byes += 1;
                self.byes.push(Bye { round, player });
            }
        }
    }

    /// Each match that a withdrawal leaves unplayed is a bye, whether it had been paired or not.
    /// Without those, a withdrawal would favour whoever had already met that player.
    fn record_round_robin(&mut self, history: &[&Played]) {
        let gone: Vec<bool> = self.entrants.iter().map(|entrant| entrant.withdrawn).collect();
        for played in history {
            let has_a_leaver = played.pairing.players.iter().any(|&player| gone[player]);
            let is_left_unplayed = has_a_leaver && !played.has_games() && played.winner.is_some();
            if !is_left_unplayed {
                self.record(played);
            }
        }

        let withdrawals = gone.iter().filter(|&&gone| gone).count();
        for entrant in self.entrants.iter_mut().filter(|entrant| !entrant.withdrawn) {
            let met = entrant.meetings.iter().filter(|meeting| gone[meeting.opponent]).count();
            entrant.byes = withdrawals.saturating_sub(met) as u32;
        }
    }
}
