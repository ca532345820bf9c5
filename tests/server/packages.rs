//! Installing Parlor from a site.

use std::fs;

use crate::support::*;

const WHEEL: &str = concat!(
    "parlor_games-",
    env!("CARGO_PKG_VERSION"),
    "-cp310-abi3-manylinux_2_17_x86_64.manylinux2014_x86_64.whl"
);

#[tokio::test]
async fn a_site_hands_out_parlors_packages_and_nothing_else_in_their_folder() {
    let database = Database::sqlite();
    let folder = database.folder.path().join("packages");
    fs::create_dir_all(folder.join("parlor-0.1.0-x86_64-apple-darwin.tar.gz")).unwrap();
    let mut node = Node::with_flags(&database, &["--packages", folder.to_str().unwrap()]).await;
    let visitor = node.visitor();
    assert_eq!(visitor.get("/packages").await, json!([]));

    let strays =
        ["notes.txt", "numpy-2.0.0-cp310-abi3-win_amd64.whl", "parlor_games-$(x)-win_amd64.whl"];
    let packages = [
        (WHEEL, json!(["wheel", "linux-x64"])),
        ("parlor_games-0.0.1-cp310-abi3-macosx_11_0_arm64.whl", json!(["wheel", "macos-arm64"])),
        ("parlor_games-0.0.1-cp310-abi3-win_amd64.whl", json!(["wheel", "windows-x64"])),
        ("parlor-0.0.1-x86_64-pc-windows-msvc.zip", json!(["archive", "windows-x64"])),
        ("parlor-0.0.1-x86_64-apple-darwin.tar.gz", json!(["archive", "macos-x64"])),
        ("parlor-0.0.1-aarch64-unknown-linux-gnu.tar.gz", json!(["archive", "linux-arm64"])),
        ("parlor-0.0.1-source.tar.gz", json!(["source", null])),
    ];
    for name in packages.iter().map(|(name, _)| name).chain(&strays) {
        fs::write(folder.join(name), name).unwrap();
    }

    let listed = visitor.get("/packages").await;
    assert_eq!(list(&listed).len(), packages.len());
    assert_eq!(listed[0]["name"], WHEEL, "the server's own version, though the others are newer");
    for (name, expected) in packages {
        let package = list(&listed).iter().find(|it| it["name"] == name).unwrap();
        assert_eq!(json!([package["kind"], package["platform"]]), expected);
        let file =
            visitor.request("GET", &format!("/api/v1/packages/{name}")).send().await.unwrap();
        assert_eq!(file.text().await.unwrap(), name);
    }
    for name in strays.into_iter().chain([&*format!("..%2Fpackages%2F{WHEEL}")]) {
        let path = format!("/packages/{name}");
        assert_eq!(visitor.refusal("GET", &path, Value::Null).await, "404 not_found");
    }

    assert!(
        node.process.output().contains("no wheel for Windows or macOS on Apple silicon or Linux")
    );
    fs::remove_file(folder.join("parlor_games-0.0.1-cp310-abi3-win_amd64.whl")).unwrap();
    node.restart().await;
    assert!(node.process.output().contains("no wheel for Windows, so"));

    let refusal = parlor(&["serve", "--packages", "no-such-folder"]).output().unwrap();
    assert!(String::from_utf8(refusal.stderr).unwrap().contains("cannot read it as a folder"));
}
