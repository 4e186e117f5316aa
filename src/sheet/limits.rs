//! How large a spreadsheet may be.

use lab_engine::Invalid;
use lab_text::language::tr;
use lab_text::words::grouped;

/// Of the file, and again of what it unpacks to. `docs/playtests.md` lists the limits.
pub const MOST_BYTES: u64 = 32 << 20;
pub(crate) const MOST_CELLS: usize = 1_000_000;

pub(crate) fn too_large() -> Invalid {
    let limits = tr!("{} MiB or {} cells", "{} MiB または {} セル", MOST_BYTES >> 20, grouped(MOST_CELLS as u64));
    Invalid::new(tr!("it holds more than the limit of {limits}", "大きさが上限（{limits}）を超えています"))
        .help(tr!("copy only the table to a new file", "表の部分だけを新しいファイルにコピーしてください"))
}
