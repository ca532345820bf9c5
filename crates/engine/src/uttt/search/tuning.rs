//! The search's constants.

use super::node::Node;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// The weight of a move's curiosity against its worth.
    pub(crate) exploration: f32,
    /// The power of a position's visits by which that weight grows.
    pub(crate) growth: f32,
    /// How much more the root explores, since only its best move matters and not its value.
    pub(crate) root_boost: f32,
    /// How far exploration and the priors' spread shrink as a position nears a win or a loss.
    pub(crate) calm: f32,
    /// A move whose first estimate is this much below another's has half its prior.
    pub(crate) spread: f32,
    /// The least prior, as a share of the best move's.
    pub(crate) least_prior: f32,
    /// How much of a move's worth is its minimax value; the rest is its mean.
    pub(crate) trust: f32,
    /// The extra weight of the best reply in a mean, as a share of all the visits.
    pub(crate) greed: f32,
    /// What is taken off an unvisited move when one is chosen to be played.
    pub(crate) doubt: f32,
}

impl Tuning {
    /// Found by `lab tune`.
    pub(crate) const BEST: Tuning = Tuning {
        exploration: 0.7,
        growth: 0.53,
        root_boost: 1.7,
        calm: 0.28,
        spread: 0.065,
        least_prior: 0.065,
        trust: 0.46,
        greed: 0.06,
        doubt: 0.33,
    };

    #[inline(always)]
    pub(crate) fn worth(&self, node: &Node) -> f32 {
        node.mean + self.trust * (node.minimax - node.mean)
    }

    /// What a move is worth to play: less than its worth, until it has been looked into.
    pub(crate) fn merit(&self, node: &Node) -> f32 {
        let visits = node.visits as f32 + 1.0;
        // Of moves that are proven to draw or to lose, the one that took the longest to prove leaves
        // the opponent the most ways to go wrong.
        let difficulty = 1.0 - 1.0 / visits.sqrt().sqrt();
        match node.minimax {
            _ if !node.is_proven => self.worth(node) - self.doubt / visits.sqrt(),
            won if won > 0.0 => won,
            lost if lost < 0.0 => difficulty + lost / 16.0 - 16.0,
            _ => difficulty / 1024.0,
        }
    }

    /// Values crowd together near a win or a loss, so differences there count for more.
    #[inline(always)]
    pub(super) fn scale_at(&self, value: f32) -> f32 {
        1.0 - self.calm * (value * value).min(1.0)
    }
}
