use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::changeable::settings;

/// What an entry is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Language {
    /// Python.
    Python,
    /// JavaScript.
    Javascript,
    /// Java.
    Java,
    /// C.
    C,
    /// C++.
    Cpp,
    /// Rust.
    Rust,
    /// A shell script.
    Shell,
    /// Anything else, run by its `bot.toml`.
    #[serde(other)]
    Other,
}

settings! {
    /// What a league's staff choose. Once the final has begun, only the title, the quotas,
    /// `ladder_games`, `show_names` and `practice` can change.
    LeagueSettings, LeagueChange;

    /// At most 80 characters.
    title: String = String::new(),
    /// When entries freeze and the final is played, in milliseconds since 1970; null for never.
    deadline_at: Option<i64> = None,
    /// A bot's CPU time for a move.
    #[schema(minimum = 1, maximum = 60000)]
    move_time_ms: u64 = 100,
    /// A bot's memory, in MiB.
    #[schema(minimum = 16, maximum = 16384)]
    memory_mib: u32 = 512,
    /// The seats in each game. Null is two, or as near to that as the ruleset allows.
    #[schema(minimum = 1, maximum = 6)]
    seats: Option<u8> = None,
    /// Those that entries may be written in; empty for any.
    languages: Vec<Language> = Vec::new(),
    /// Up to 8 fixed opponents: `house:easy` and the like, or the ids of the staff's own entries.
    against: Vec<String> = Vec::new(),
    /// How often a team may submit in 24 hours.
    #[schema(minimum = 1, maximum = 500)]
    submissions_a_day: u32 = 20,
    /// How often a team may challenge in 24 hours.
    #[schema(minimum = 0, maximum = 500)]
    challenges_a_day: u32 = 20,
    /// The most members of a team, unless the staff import a larger one.
    #[schema(minimum = 1, maximum = 20)]
    team_size: u32 = 4,
    /// Whether members see the names of other teams, or only their numbers.
    show_names: bool = true,
    /// An entry is settled, and asks for no more games on the ladder, once it has this many.
    #[schema(minimum = 2, maximum = 10000)]
    ladder_games: u32 = 200,
    /// In the final, the games against each other team that is met.
    #[schema(minimum = 1, maximum = 100)]
    final_games: u32 = 4,
    /// In the final, the games against each fixed opponent, or in a solo league the games alone.
    #[schema(minimum = 1, maximum = 1000)]
    final_games_against: u32 = 20,
    /// Whether uploads and the ladder go on after the final. They do not change its marks.
    practice: bool = false,
}
