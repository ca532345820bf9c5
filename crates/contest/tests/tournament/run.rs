use parlor_contest::{Format, Pairing, Played, Tournament};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

/// A round, with what was known when it was paired.
pub(crate) struct Round {
    pub pairings: Vec<Pairing>,
    pub matches_before: usize,
    pub withdrawn: Vec<usize>,
}

pub(crate) struct Run {
    pub tournament: Tournament,
    pub rounds: Vec<Round>,
    pub history: Vec<Played>,
    pub withdrawn: Vec<usize>,
}

pub(crate) fn played(pairing: Pairing, wins: [u32; 2]) -> Played {
    let winner = (wins[0] != wins[1]).then(|| usize::from(wins[1] > wins[0]));
    Played { pairing, wins, draws: 1, winner }
}

impl Run {
    /// `leaves` is asked about each player before each round.
    pub(crate) fn new(
        format: Format,
        players: usize,
        mut wins: impl FnMut(Pairing) -> [u32; 2],
        mut leaves: impl FnMut(usize) -> bool,
    ) -> Run {
        let tournament = Tournament::new(format, players).expect("a size in range");
        let mut run = Run { tournament, rounds: vec![], history: vec![], withdrawn: vec![] };
        loop {
            for player in 0..players {
                if !run.withdrawn.contains(&player) && leaves(player) {
                    run.withdrawn.push(player);
                }
            }
            let pairings = tournament.next_round(&run.history, &run.withdrawn);
            if pairings.is_empty() {
                return run;
            }
            assert!(run.rounds.len() < 2 * players, "{tournament:?} does not end");
            let matches_before = run.history.len();
            run.history.extend(pairings.iter().map(|&pairing| played(pairing, wins(pairing))));
            run.rounds.push(Round { pairings, matches_before, withdrawn: run.withdrawn.clone() });
        }
    }

    /// A third of the matches are tied, and each round a player leaves with the given chance.
    pub(crate) fn random(format: Format, players: usize, seed: u64, leaving: f64) -> Run {
        let (mut results, mut leavers) =
            (StdRng::seed_from_u64(seed), StdRng::seed_from_u64(!seed));
        let wins = |_| [results.random_range(0..3), results.random_range(0..3)];
        Run::new(format, players, wins, |_| leavers.random_bool(leaving))
    }

    pub(crate) fn before(&self, round: &Round) -> &[Played] {
        &self.history[..round.matches_before]
    }

    pub(crate) fn present(&self, withdrawn: &[usize]) -> Vec<usize> {
        (0..self.tournament.players()).filter(|player| !withdrawn.contains(player)).collect()
    }
}

pub(crate) fn meetings(history: &[Played], one: usize, other: usize) -> usize {
    let pairs = history.iter().map(|played| played.pairing.players);
    pairs.filter(|&pair| pair == [one, other] || pair == [other, one]).count()
}

/// Lost matches, where a tie is lost by the worse seed.
pub(crate) fn losses(history: &[Played], player: usize) -> usize {
    let loser = |played: &Played| {
        let players = played.pairing.players;
        played.winner.map_or(players[0].max(players[1]), |side| players[1 - side])
    };
    history.iter().filter(|played| loser(played) == player).count()
}
