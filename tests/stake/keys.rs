//! Where keys come from, and where they never go.

use parlor_stake::Key;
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

/// Encrypts `key` with Node's own cryptography, and a hash from viem.
fn write_keystore(key: &str, password: &str) -> String {
    const SCRIPT: &str = r#"
        const crypto = require("crypto"), { keccak256 } = require("viem");
        const [key, password] = process.argv.slice(1), [salt, iv] = [Buffer.alloc(32, 1), Buffer.alloc(16, 2)];
        const derived = crypto.pbkdf2Sync(password, salt, 100, 32, "sha256");
        const text = crypto.createCipheriv("aes-128-ctr", derived.subarray(0, 16), iv).update(key, "hex");
        console.log(JSON.stringify({ version: 3, Crypto: {
            cipher: "aes-128-ctr", cipherparams: { iv: iv.toString("hex") }, ciphertext: text.toString("hex"),
            kdf: "pbkdf2", kdfparams: { c: 100, dklen: 32, prf: "hmac-sha256", salt: salt.toString("hex") },
            mac: keccak256(Buffer.concat([derived.subarray(16), text])).slice(2),
        } }))"#;
    let mut node = std::process::Command::new("node");
    node.args(["-e", SCRIPT, key, password]);
    text(
        &node
            .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/contracts"))
            .output()
            .unwrap()
            .stdout,
    )
}

#[test]
fn keystores_open_as_other_wallets_write_them() {
    let opened = |file: &[u8], password| Key::from_keystore(file, password).unwrap().address();
    let alice = Key::from_hex(&ALICE.key()).unwrap().address();
    // Ethers stores under the first spelling, and geth under the one that was typed.
    for stored in ["m2\u{3bc}", "m²µ"] {
        assert_eq!(opened(write_keystore(&ALICE.key(), stored).as_bytes(), "m²µ"), alice);
    }
    let file = format!("\u{feff}{}", write_keystore(&ALICE.key(), "x"));
    assert_eq!(opened(file.as_bytes(), "x"), alice);
    let wide: Vec<u8> = file.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(opened(&wide, "x"), alice);
    for bytes in [30, 31] {
        let short = "ab".repeat(bytes);
        let whole = Key::from_hex(&format!("{short:0>64}")).unwrap();
        assert_eq!(opened(write_keystore(&short, "x").as_bytes(), "x"), whole.address());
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
