//! Pins what each released crate exports. The `unreachable_pub` lint makes sure that whatever is
//! marked `pub` is exported, so the sources can be read for it. Items that macros make are not seen
//! here, but by cargo-semver-checks in `./check release`, which in turn does not see types.

#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::{Path, PathBuf};

use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Block, Fields, ImplItem, Item, Type, Visibility};

const RELEASED_CRATES: [&str; 8] =
    ["api", "bots", "client", "contest", "engine", "rules", "server", "stake"];

fn crates_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("crates")
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn items(folder: &Path) -> Vec<Item> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    // The engine's lab is for its own example, and is no promise.
    let read = paths.iter().filter(|path| !path.ends_with("lab")).flat_map(|path| {
        match path.extension() {
            None => items(path),
            Some(kind) if kind == "rs" => {
                syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap().items
            }
            Some(_) => Vec::new(),
        }
    });
    read.collect()
}

fn file(items: Vec<Item>) -> syn::File {
    syn::File { shebang: None, attrs: Vec::new(), items }
}

fn public_type(item: &Item) -> Option<String> {
    match item {
        Item::Struct(it) if is_public(&it.vis) => Some(it.ident.to_string()),
        Item::Enum(it) if is_public(&it.vis) => Some(it.ident.to_string()),
        _ => None,
    }
}

/// Drops what is private in the item, and says whether any of it is left.
fn keep_public(item: &mut Item, types: &[String]) -> bool {
    match item {
        Item::Const(it) => is_public(&it.vis),
        Item::Enum(it) => is_public(&it.vis),
        Item::Fn(it) => is_public(&it.vis),
        Item::Mod(it) => is_public(&it.vis) && it.ident != "lab",
        Item::Trait(it) => is_public(&it.vis),
        Item::Type(it) => is_public(&it.vis),
        Item::Use(it) => is_public(&it.vis),
        Item::Struct(it) => {
            if let Fields::Named(syn::FieldsNamed { named: fields, .. })
            | Fields::Unnamed(syn::FieldsUnnamed { unnamed: fields, .. }) = &mut it.fields
            {
                *fields = fields.iter().filter(|field| is_public(&field.vis)).cloned().collect();
            }
            is_public(&it.vis)
        }
        Item::Impl(it) => {
            it.items.retain(|member| match member {
                ImplItem::Const(it) => is_public(&it.vis),
                ImplItem::Fn(it) => is_public(&it.vis),
                ImplItem::Type(_) => true,
                _ => false,
            });
            let Type::Path(path) = &*it.self_ty else { return false };
            let is_of_public = types.iter().any(|name| path.path.is_ident(name));
            is_of_public && (it.trait_.is_some() || !it.items.is_empty())
        }
        _ => false,
    }
}

/// Takes away bodies, and the attributes on which no caller depends.
struct Bare;

impl VisitMut for Bare {
    fn visit_block_mut(&mut self, block: &mut Block) {
        block.stmts.clear();
    }

    fn visit_attributes_mut(&mut self, attributes: &mut Vec<Attribute>) {
        let kept = ["cfg_attr", "derive", "non_exhaustive", "serde"];
        attributes.retain(|attribute| kept.iter().any(|name| attribute.path().is_ident(name)));
    }
}

#[test]
fn each_crate_exports_what_it_did() {
    for name in RELEASED_CRATES {
        let mut items = items(&crates_folder().join(name).join("src"));
        let types: Vec<String> = items.iter().filter_map(public_type).collect();
        items.retain_mut(|item| keep_public(item, &types));
        let mut file = file(items);
        visit_mut::visit_file_mut(&mut Bare, &mut file);
        insta::assert_snapshot!(name, prettyplease::unparse(&file));
    }
}

#[test]
fn a_crate_is_either_released_or_internal() {
    for entry in fs::read_dir(crates_folder()).unwrap() {
        let entry = entry.unwrap();
        let name = entry.file_name().into_string().unwrap();
        let manifest = fs::read_to_string(entry.path().join("Cargo.toml")).unwrap();
        let is_internal = manifest.lines().any(|line| line == "publish = false");
        let is_released = RELEASED_CRATES.contains(&name.as_str());
        assert_ne!(is_internal, is_released, "{name}: `publish = false` is for the new crates");
    }
}

/// A new JSON field is no break, so it must be none in Rust either.
#[test]
fn whatever_travels_as_json_can_gain_a_field() {
    /// Their shapes are those of the statistics format, or say all that there is to say.
    const FIXED: &str = "Stats Options Ranking MatchStats PlayerStats GameStats Rating GameResult";
    for name in ["api", "contest", "engine", "rules"] {
        for item in items(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("crates/{name}/src")))
        {
            let Item::Struct(it) = item else { continue };
            let (is_open, name) = (matches!(it.fields, Fields::Named(_)), it.ident.to_string());
            let source = prettyplease::unparse(&file(vec![it.into()]));
            if is_open && source.contains("ToSchema") && !FIXED.split(' ').any(|it| it == name) {
                assert!(source.contains("non_exhaustive"), "{source}");
            }
        }
    }
}

/// Released code may rely on these, and no snapshot shows them.
#[test]
fn rulesets_keep_their_numbers_and_positions_their_auto_traits() {
    fn is_plain<T: Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    is_plain::<(parlor_rules::Position, parlor_rules::PositionView, parlor_rules::Record)>();
    is_plain::<(parlor_engine::House, parlor_bots::Responder, parlor_bots::Options)>();
    let numbers: Vec<u8> =
        parlor_rules::Ruleset::ALL.iter().map(|&ruleset| ruleset as u8).collect();
    assert_eq!(numbers[..8], [0, 1, 2, 3, 4, 5, 6, 7]);
}
