//! Warnings about files that were set aside rather than overwritten.

use std::collections::BTreeMap;
use std::path::Path;

use lab_output::{Kept, KeptReason};
use lab_run::Progress;
use lab_text::language::{Glossary, Language, tr};

use super::folders::display_path;

pub fn warn_of_kept_files(kept: &Kept, language: Language, progress: &dyn Progress) {
    let mut groups: BTreeMap<(KeptReason, &Path), Vec<&str>> = BTreeMap::new();
    for file in &kept.files {
        groups.entry((file.reason, &file.folder)).or_default().push(&file.name);
    }
    for ((reason, folder), names) in groups {
        progress.warn(&language.speak(&Glossary::default(), || sentence(reason, folder, &names)));
    }
}

fn sentence(reason: KeptReason, folder: &Path, names: &[&str]) -> String {
    let folder = display_path(folder);
    let names = names.join(", ");
    match reason {
        KeptReason::Edited => tr!(
            "you changed {names}, so your version is kept in {folder}",
            "{names} は編集されていたため、{folder} に残しました"
        ),
        KeptReason::Foreign => tr!(
            "the lab has no record of writing {names}, so what was there is kept in {folder}",
            "{names} は lab が書いた記録がないため、元のファイルを {folder} に残しました"
        ),
        KeptReason::MaybeEdited => tr!(
            "files from an earlier version of the lab are kept in {folder}, in case you edited any: {names}",
            "以前のバージョンの lab が書いたファイルは、編集されている場合に備えて {folder} に残しました: {names}"
        ),
    }
}
