use std::fmt;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

// An id is 24 bytes, which a `CompactString` holds in place, so a move follows no pointer to one.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
        #[schema(value_type = String)]
        pub struct $name(CompactString);

        impl $name {
            /// The id as it stands in paths and JSON.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(text.into())
            }
        }

        impl From<String> for $name {
            fn from(text: String) -> Self {
                Self(text.into())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(&self.0)
            }
        }
    };
}

id! {
    /// Names a player. It is no secret.
    PlayerId
}
id! {
    /// Names a lobby. Its holder may watch, but not join.
    LobbyId
}
id! {
    /// Names a match. Its holder may watch.
    MatchId
}
id! {
    /// Names a game. Its holder may watch.
    GameId
}
