use serde::{Deserialize, Deserializer};

/// Declares some settings and a change to them from one list, so that they cannot drift apart.
macro_rules! settings {
    ($(#[$about:meta])* $whole:ident, $change:ident; $($(#[$doc:meta])* $name:ident: $($part:ident)::+ $(<$inner:ident>)? = $default:expr,)*) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
        #[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
        #[serde(default)]
        pub struct $whole {
            $($(#[$doc])* #[schema(required)] pub $name: $($part)::+ $(<$inner>)?,)*
        }

        impl Default for $whole {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        /// Settings to change. Those left out stay as they are.
        #[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
        #[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
        pub struct $change {
            $(
                $(#[$doc])*
                #[serde(default, deserialize_with = "crate::changeable::given", skip_serializing_if = "Option::is_none")]
                #[schema(value_type = $($part)::+ $(<$inner>)?, required = false)]
                pub $name: Option<$($part)::+ $(<$inner>)?>,
            )*
        }

        impl $whole {
            /// These settings, but for those that `change` gives.
            #[must_use]
            pub fn with(self, change: $change) -> Self {
                Self { $($name: change.$name.unwrap_or(self.$name),)* }
            }
        }
    };
}
pub(crate) use settings;

/// Tells an explicit null from a field that was left out.
pub(crate) fn given<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}
