//! What an entry cannot reach. Where it is harmless, the same bot reaches it without the sandbox.

use std::io::ErrorKind;
use std::net::TcpListener;
use std::os::unix::net::UnixListener;

use super::hand_in;
use crate::desk::{Desk, has, picker};

/// What the bot says of its habit in one game.
fn says(desk: &Desk, habit: &str, options: &str) -> String {
    hand_in(desk, "prober", habit);
    let game = "tictactoe prober house:random --games 1 --opening-plies 0 --grace 60s --json";
    desk.shell(&format!("rm -f g; DECOY=mulberry parlor match {game} --out g {options}")).clean();
    desk.records("g")[0]["comments"][2].as_str().unwrap().to_owned()
}

#[test]
fn it_reads_its_own_folder_and_none_of_the_organisers_files() {
    let desk = Desk::new();
    let decoys = ["parlor.db", "home/.ssh/decoy", "class/another/bot.py"];
    decoys.iter().for_each(|decoy| desk.write(decoy, "decoy"));
    let decoys = decoys.map(|decoy| desk.path(decoy).display().to_string()).join(" ");
    let habit = format!("reads bot.toml {decoys} {}", env!("CARGO_BIN_EXE_parlor"));
    assert_eq!(says(&desk, &habit, "--no-sandbox"), "yes yes yes yes yes");
    assert_eq!(says(&desk, &habit, "--sandbox"), "yes no no no no");
}

#[test]
fn it_writes_only_to_a_tmp_of_its_own() {
    let desk = Desk::new();
    let outside = desk.path("written").display().to_string();
    assert_eq!(says(&desk, &format!("writes mine {outside}"), "--no-sandbox"), "yes yes");
    std::fs::remove_file(&outside).unwrap();

    let scratch = tempfile::NamedTempFile::new_in("/tmp").unwrap();
    let habit = format!("writes mine {outside} {}", scratch.path().display());
    // A file can be made only where there is none, so the second run shows that nothing stayed.
    for _ in 0..2 {
        assert_eq!(says(&desk, &habit, "--sandbox"), "no no yes");
    }
    assert!(!desk.path("written").exists());
}

#[test]
fn it_has_no_network() {
    let desk = Desk::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let _local = UnixListener::bind(desk.path("socket")).unwrap();
    let port = listener.local_addr().unwrap().port();
    let habit = format!("connects {port} {}", desk.path("socket").display());
    assert_eq!(says(&desk, &habit, "--sandbox"), "no no");
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(says(&desk, &habit, "--no-sandbox"), "yes yes");
}

#[test]
fn it_has_a_cleared_environment_no_rights_and_one_core() {
    let desk = Desk::new();
    assert_eq!(says(&desk, "finds_in_an_environment mulberry", "--no-sandbox"), "yes");
    assert_eq!(says(&desk, "finds_in_an_environment mulberry", "--sandbox"), "no");
    let description = says(&desk, "describes_itself", "--sandbox");
    assert_eq!(description, "user 1000, rights 0, cores 1, widens no");
}

#[test]
fn a_build_is_walled_in_too() {
    let desk = Desk::new();
    desk.write("answers/secret.h", "#error the decoy was read");
    let decoy = desk.path("answers/secret.h");
    desk.write("thief.c", format!("#include {decoy:?}\nint main(void) {{}}"));
    has(&desk.check("tictactoe thief.c --no-sandbox")[0], &["the decoy was read"]);
    has(&desk.check("tictactoe thief.c --sandbox")[0], &["No such file"]);

    desk.write("linker/bot.py", picker(0));
    desk.write("linker/bot.toml", format!("build = 'ln -s {} stolen'", decoy.display()));
    has(&desk.check("tictactoe linker --sandbox")[0], &["does not build"]);
}

#[test]
fn the_organiser_can_add_a_python_environment() {
    let desk = Desk::new();
    desk.shell("python3 -m venv --without-pip env").ok();
    desk.shell(r#"echo 'WORD = "shared"' >"$(echo env/lib/*/site-packages)/course.py""#).ok();
    assert_eq!(says(&desk, "imports course", "--sandbox --read-only env"), "shared");
    let inside = desk.path("env/written").display().to_string();
    assert_eq!(says(&desk, &format!("writes {inside}"), "--sandbox --read-only env"), "no");
}

#[test]
fn an_added_folder_does_not_show_the_entries_or_the_roster_in_it() {
    let desk = Desk::new();
    desk.write("course/data", "open to all");
    desk.write("course/class/other.py", picker(0));
    let paths =
        ["course/data", "course/class/other.py"].map(|it| desk.path(it).display().to_string());
    hand_in(&desk, "course/class/prober", &format!("reads {}", paths.join(" ")));
    let options = "--entries course/class --read-only course --games 2 --grace 60s --out g";
    desk.parlor(&format!("tournament uttt {options}")).ok();
    has(&desk.read("g"), &["\"yes no\""]);
    desk.parlor("check uttt course/class/other.py --sandbox --read-only .")
        .fails(1, "more than entries may see");
}

/// Root and other users reach the sandbox in different ways, and the other tests try only one.
#[test]
fn it_works_for_an_ordinary_user() {
    let desk = Desk::new();
    let first_legal = r#"s/.*"legal":\["\([^"]*\)".*/\1/p"#;
    desk.write(
        "first.sh",
        format!("test -e {:?} || exec sed -un '{first_legal}'", desk.path("bot.py")),
    );
    std::fs::copy(env!("CARGO_BIN_EXE_parlor"), desk.path("parlor")).unwrap();
    let script = r#"chmod 777 .
        [ "$(id -u)" != 0 ] || user="setpriv --reuid 65534 --regid 65534 --clear-groups"
        $user env PATH=/usr/bin:/bin XDG_CACHE_HOME="$PWD/cache" \
            ./parlor match uttt first.sh house:random --sandbox --games 2 --grace 60s --json"#;
    assert_eq!(desk.shell(script).clean()["games"], 2);
}
