use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::changeable::given;
use crate::{Entry, Player};

/// Joins a league. Joining again is harmless, and may change the team or the student id.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct JoinLeague {
    /// The key of the team to join. Without one, a new member is a team of their own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team_key: Option<String>,
    /// The caller's id at their school, for the marks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(max_length = 80)]
    pub student_id: Option<String>,
}

/// A team, as its own members and the staff see it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Team {
    /// The team's id.
    pub id: String,
    /// Unique in its league.
    pub name: String,
    /// What others see where names are hidden, as `Team 7`.
    pub number: u32,
    /// Lets another member join it.
    pub key: String,
    /// Whether it holds the staff's own entries, and has no members.
    pub of_staff: bool,
    /// In order of joining.
    pub members: Vec<LeagueMember>,
    /// The entry that plays: the latest good one, unless they have chosen an earlier one since.
    #[schema(required)]
    pub entry: Option<String>,
    /// The entry that played in the final, once that has begun.
    #[schema(required)]
    pub final_entry: Option<String>,
    /// A deadline of its own, which holds if it is the later, in milliseconds since 1970.
    #[schema(required)]
    pub extension_at: Option<i64>,
    /// Null unless it is disqualified; then the reason, which may be empty.
    #[schema(required)]
    pub disqualified: Option<String>,
    /// How many it has submitted.
    pub versions: u32,
    /// Newest first. It is empty in a list of teams.
    pub entries: Vec<Entry>,
    /// For the next 24 hours. A member's own count also what they used in another team.
    pub submissions_left: u32,
    /// The same for challenges.
    pub challenges_left: u32,
}

/// A student in a league.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct LeagueMember {
    /// Names them in this league.
    pub id: String,
    /// From the roster or the download, or else their nickname on joining.
    pub name: String,
    /// Their id at their school; may be empty.
    pub student_id: String,
    /// Whether they are a student of the roster.
    #[serde(default)]
    #[schema(required)]
    pub on_roster: bool,
    /// Null for an imported student who has not joined.
    #[schema(required)]
    pub account: Option<Player>,
    /// Their account's address. Only the staff see it.
    #[schema(required)]
    pub email: Option<String>,
}

/// What the staff correct about a member.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct MemberChange {
    /// Their id at their school, or empty for none. They stay the same student, whoever else has that id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(max_length = 80)]
    pub student_id: Option<String>,
    /// The id of the team to move them to; null for one of their own. Entries stay with their teams.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, required = false)]
    pub team: Option<Option<String>>,
}

/// Says that a member with an account is an imported student who has not joined.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct MergeMember {
    /// That student's id as a member. The account takes their name and student id.
    pub with: String,
    /// Whether the account stays in its team. If not, it goes to the student's.
    pub keep_team: bool,
}

/// Says that a member's account is not the student of the roster whom it was taken for.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct SplitMember {
    /// Whether the account stays in the team. If not, the student does. The other gets a team of their own.
    pub keep_team: bool,
}

/// What to change in a team. Its members may change the first two, and the staff all.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct TeamChange {
    /// Its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(max_length = 40)]
    pub name: Option<String>,
    /// One of its good entries, to play until the next is submitted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    /// A deadline of its own, in milliseconds since 1970; null for none.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<i64>, required = false)]
    pub extension_at: Option<Option<i64>>,
    /// A reason, to disqualify it; null to reinstate it.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, required = false)]
    pub disqualified: Option<Option<String>>,
}

/// What came of importing a roster or a course's download. Importing the same again adds nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Imported {
    /// Students who were new to the league.
    pub added: u32,
    /// Students who were in it already.
    pub matched: u32,
    /// New entries.
    pub entries: u32,
    /// What was left out, and why, as sentences.
    pub notes: Vec<String>,
}
