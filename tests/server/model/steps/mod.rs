//! Choosing what happens next.
//!
//! A step returns what it did, for the diary, or None if it is not possible now.

mod hosting;
mod people;
mod playing;

use rand::seq::IndexedRandom;

use super::world::World;

#[derive(Clone, Copy)]
enum Step {
    Join,
    Socket,
    Start,
    Move,
    Forfeit,
    Pause,
    GoOn,
    Remove,
    Replay,
    Stop,
    SignIn,
    Delete,
    Restart,
}

const WEIGHTS: [(Step, u32); 13] = [
    (Step::Join, 30),
    (Step::Socket, 8),
    (Step::Start, 40),
    (Step::Move, 100),
    (Step::Forfeit, 25),
    (Step::Pause, 3),
    (Step::GoOn, 30),
    (Step::Remove, 5),
    (Step::Replay, 12),
    (Step::Stop, 3),
    (Step::SignIn, 10),
    (Step::Delete, 3),
    (Step::Restart, 2),
];

impl World<'_> {
    pub(super) async fn take_a_step(&mut self) {
        self.fill_the_cast().await;
        self.keep_two_lobbies_open().await;
        loop {
            let (step, _) = *WEIGHTS.choose_weighted(&mut self.random, |it| it.1).unwrap();
            let lobby = self.pick(self.open_lobbies()).unwrap();
            if let Some(deed) = self.attempt(step, lobby).await {
                return self.diary.push(deed);
            }
        }
    }

    async fn attempt(&mut self, step: Step, lobby: usize) -> Option<String> {
        match step {
            Step::Join => self.join(lobby).await,
            Step::Socket => self.open_or_drop_a_socket(lobby).await,
            Step::Start => self.start(lobby).await,
            Step::Move => self.make_moves().await,
            Step::Forfeit => self.forfeit().await,
            Step::Pause => self.pause(lobby).await,
            Step::GoOn => self.let_it_go_on(lobby).await,
            Step::Remove => self.remove(lobby).await,
            Step::Replay => self.replay(lobby).await,
            Step::Stop => self.stop(lobby).await,
            Step::SignIn => self.sign_in().await,
            Step::Delete => self.delete().await,
            Step::Restart => self.restart().await,
        }
    }

    /// Shows that nothing is stuck: those who are still there can bring everything to an end.
    pub(super) async fn play_everything_out(&mut self) {
        while let Some(lobby) = (0..self.lobbies.len()).find(|&it| self.live_contest(it).is_some())
        {
            let deed = match self.make_moves().await {
                Some(deed) => deed,
                None => self.let_it_go_on(lobby).await.expect("someone who can go on"),
            };
            self.diary.push(deed);
            self.look().await;
            self.check_latest_contests();
        }
        assert_eq!(self.open_games(), [0; 0], "games have outlived their contests");
    }

    /// Often kills the server straight after a game's end, before the steps that follow from it.
    async fn restart(&mut self) -> Option<String> {
        let last_deed = self.make_moves().await.unwrap_or_default();
        self.node.restart().await;
        self.sockets.clear();
        self.reach("restart");
        Some(format!("{last_deed}; the server is killed and started again"))
    }

    fn open_lobbies(&self) -> Vec<usize> {
        (0..self.lobbies.len()).filter(|&lobby| self.lobbies[lobby].is_open()).collect()
    }

    fn pick<T: Clone>(&mut self, choices: Vec<T>) -> Option<T> {
        choices.choose(&mut self.random).cloned()
    }

    fn one_in(&mut self, times: u32) -> bool {
        rand::RngExt::random_ratio(&mut self.random, 1, times)
    }

    fn reach(&mut self, goal: &str) {
        self.reached.insert(goal.into());
    }

    fn reach_if(&mut self, holds: bool, goal: &str) {
        if holds {
            self.reach(goal);
        }
    }
}
