//! What a sandboxed program may use and see.

use std::path::PathBuf;

const MIB: u64 = 1 << 20;

/// Each holds for a program and all that it starts, together.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Bytes of resident memory.
    pub memory: u64,
    /// Processes and threads.
    pub processes: u64,
    /// Bytes in `/tmp`.
    pub disk: u64,
    /// Bytes printed for one move.
    pub output: u64,
}

impl Limits {
    /// For a bot in play.
    pub const USUAL: Limits =
        Limits { memory: 512 * MIB, processes: 64, disk: 32 * MIB, output: MIB };
    /// For a compiler, which has as much disk again for what it makes.
    pub(crate) const BUILD: Limits =
        Limits { memory: 2048 * MIB, processes: 256, disk: 256 * MIB, output: 8 * MIB };
}

/// How a [`Sandbox`](crate::Sandbox) is set up.
#[derive(Clone, Debug)]
pub struct Walls {
    /// For bots in play.
    pub limits: Limits,
    /// Folders that programs may read, besides the system's.
    pub read_only: Vec<PathBuf>,
    /// Files and folders that they must not see, even inside one that they may.
    pub hidden: Vec<PathBuf>,
}

/// One program to run.
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only the sandbox reads it"))]
pub(crate) struct Job<'a> {
    pub(crate) purpose: Purpose,
    pub(crate) folder: &'a std::path::Path,
    pub(crate) words: &'a [String],
    pub(crate) variables: Vec<(String, String)>,
    /// A further file to show, and where.
    pub(crate) extra_file: Option<(PathBuf, PathBuf)>,
    /// Jobs with different numbers get different cores, as far as there are any.
    pub(crate) slot: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// In its folder, which it cannot change.
    Play,
    /// In a copy of its folder, which it then writes to standard output as a tar.
    Build,
}
