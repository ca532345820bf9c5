use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A file from which Parlor can be installed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Package {
    /// Its file's name, by which it is fetched.
    pub name: String,
    /// What it holds.
    pub kind: PackageKind,
    /// Where it runs; null for the source.
    #[schema(required)]
    pub platform: Option<Platform>,
    /// In bytes.
    pub size: u64,
}

/// What a package holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum PackageKind {
    /// The command and the Python module, for pip.
    Wheel,
    /// The command and the manual, to unpack.
    Archive,
    /// The source, with the web app already built.
    Source,
}

/// An operating system on a kind of processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Platform {
    /// Windows on Intel or AMD.
    WindowsX64,
    /// Windows on Arm.
    WindowsArm64,
    /// macOS on Intel.
    MacosX64,
    /// macOS on Apple silicon.
    MacosArm64,
    /// Linux with glibc, on Intel or AMD.
    LinuxX64,
    /// Linux with glibc, on Arm.
    LinuxArm64,
}
