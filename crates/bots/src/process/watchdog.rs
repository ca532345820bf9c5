//! Kills our programs if we die first, even by `kill -9`.
//!
//! No signal handler can cover that case. So one shell, outside our process group, keeps the list
//! of live groups and kills them when its input ends, which happens however we end.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::LazyLock;

const SCRIPT: &str = r#"
trap '' HUP INT TERM
groups=' '
while read -r verb id; do
  case $verb in
    watch) groups="$groups$id " ;;
    forget) groups="${groups%% $id *} ${groups#* $id }" ;;
  esac
done
for id in $groups; do kill -s KILL -- "-$id"; done
"#;

/// `None` on a system with no shell, where programs are left to notice the end of their input.
static INPUT: LazyLock<Option<ChildStdin>> = LazyLock::new(|| {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", SCRIPT, "parlor-watchdog"]).process_group(0);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    shell.spawn().ok()?.stdin
});

/// Starts the watchdog ahead of the first program, which is then unwatched only for an instant.
pub(super) fn prepare() {
    LazyLock::force(&INPUT);
}

pub(super) fn watch(group: u32) {
    tell(&format!("watch {group}\n"));
}

pub(super) fn forget(group: u32) {
    tell(&format!("forget {group}\n"));
}

fn tell(line: &str) {
    if let Some(mut input) = INPUT.as_ref() {
        // A write this short is atomic, so threads need no lock.
        let _ = input.write_all(line.as_bytes());
    }
}
