//! Every script that the site has, by name, and where it comes from.

use parlor_api::{ManagedScript, ScriptOrigin};
use parlor_rules::Script;

use super::info;
use super::queries::Choice;

#[derive(Clone, Copy)]
pub(crate) struct Listing {
    pub(crate) script: &'static Script,
    pub(crate) origin: ScriptOrigin,
    pub(super) is_retired: bool,
}

impl Listing {
    pub(crate) fn managed(self) -> ManagedScript {
        ManagedScript { script: info(self.script), origin: self.origin, retired: self.is_retired }
    }
}

/// Of two with one name, the operator's file goes before an upload.
pub(super) fn compile(in_folder: Vec<&'static Script>, choices: &[Choice]) -> Vec<Listing> {
    let bundled = Script::bundled().iter().map(|&script| (script, ScriptOrigin::Bundled));
    let in_folder = in_folder.into_iter().map(|script| (script, ScriptOrigin::Folder));
    let uploads = choices.iter().filter_map(|choice| Script::find(choice.sha256.as_deref()?));
    let uploads = uploads.map(|script| (script, ScriptOrigin::Upload));

    let mut catalogue: Vec<Listing> = Vec::new();
    for (script, origin) in bundled.chain(in_folder).chain(uploads) {
        if catalogue.iter().all(|other| other.script.name() != script.name()) {
            let is_retired = choices.iter().any(|it| it.name == script.name() && it.is_retired);
            catalogue.push(Listing { script, origin, is_retired });
        }
    }
    catalogue
}
