//! Where keys come from, and where they never go.

use serde_json::{Value, json};

use crate::chain::{ALICE, BOB, Chain, fails, json_of, text};

fn keystore(kdf: &str) -> String {
    format!("{}/tests/stake/{kdf}.json", env!("CARGO_MANIFEST_DIR"))
}

/// The files were written by another implementation, the `ox` package.
#[test]
fn a_keystore_goes_before_the_environment() {
    let chain = Chain::start();
    for (kdf, words) in [("scrypt", "create --yes --json"), ("pbkdf2", "cancel --yes --json")] {
        let mut command = chain.command(BOB, words);
        command.args(["--keystore", &keystore(kdf)]);
        fails(&mut command, 1, "set PARLOR_KEYSTORE_PASSWORD");
        fails(command.env("PARLOR_KEYSTORE_PASSWORD", "sesame"), 1, "the password is wrong");
        let output = command.env("PARLOR_KEYSTORE_PASSWORD", "sésame").output().unwrap();
        assert_eq!(json_of(&output)["game"]["creator"], ALICE.address());
    }
}

#[test]
fn a_damaged_keystore_is_named() {
    let (chain, folder) = (Chain::start(), tempfile::tempdir().unwrap());
    let file = folder.path().join("key.json");
    let mut command = chain.command(ALICE, "create --yes");
    command.arg("--keystore").arg(&file).env("PARLOR_KEYSTORE_PASSWORD", "sésame");
    fails(&mut command, 1, "cannot open the keystore");
    let good: Value = serde_json::from_slice(&std::fs::read(keystore("scrypt")).unwrap()).unwrap();
    for (place, value, words) in [
        ("", json!(ALICE.key()), "no version 3 keystore"),
        ("/crypto/cipherparams/iv", json!("00"), "no version 3 keystore"),
        ("/crypto/kdfparams/n", json!(0), "no version 3 keystore"),
        ("/crypto/kdfparams/r", json!(0), "no version 3 keystore"),
        ("/crypto/kdfparams/n", json!(1_u32 << 31), "more memory or time"),
    ] {
        let mut damaged = good.clone();
        *damaged.pointer_mut(place).unwrap() = value;
        std::fs::write(&file, damaged.to_string()).unwrap();
        assert!(!fails(&mut command, 1, words).contains(&ALICE.key()));
    }
}

#[test]
fn a_key_is_never_printed() {
    let (chain, key) = (Chain::start(), ALICE.key());
    let create = || chain.command(ALICE, "create --yes");
    let done = create().output().unwrap();
    assert!(done.status.success());
    let said = [
        text(&done.stdout) + &text(&done.stderr),
        text(&create().arg("--help").output().unwrap().stdout),
        fails(create().env("PARLOR_PRIVATE_KEY", format!("{key}z")), 1, "no private key"),
        fails(create().env("PARLOR_PRIVATE_KEY", "0".repeat(64)), 1, "no private key"),
        fails(create().env_remove("PARLOR_PRIVATE_KEY"), 1, "set PARLOR_PRIVATE_KEY"),
        fails(&mut chain.command(ALICE, &format!("join {key}")), 2, "is no address"),
    ];
    assert!(!said.concat().contains(&key));
}
