//! Pins what each crate exports. The `unreachable_pub` lint makes sure that whatever is marked
//! `pub` is exported, so the sources can be read for it. Items that macros make are not seen.

#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::Path;

use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Block, Fields, ImplItem, Item, Type, Visibility};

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
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("crates")).unwrap() {
        let entry = entry.unwrap();
        let mut items = items(&entry.path().join("src"));
        let types: Vec<String> = items.iter().filter_map(public_type).collect();
        items.retain_mut(|item| keep_public(item, &types));
        let mut file = file(items);
        visit_mut::visit_file_mut(&mut Bare, &mut file);
        insta::assert_snapshot!(entry.file_name().to_str().unwrap(), prettyplease::unparse(&file));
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
