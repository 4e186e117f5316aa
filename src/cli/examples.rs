//! `lab new --examples`.

use std::io::ErrorKind;
use std::path::Path;

use include_dir::{Dir, include_dir};
use lab_api::Error;
use lab_text::language::tr;

use super::console::say;
use super::new::{cannot_write, write_new};

static EXAMPLES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/experiments");
const FOLDER: &str = "experiments";

pub(super) fn write() -> Result<(), Error> {
    let (mut written, mut kept) = (0, Vec::new());
    for example in EXAMPLES.files() {
        let path = Path::new(FOLDER).join(example.path());
        match write_new(&path, example.contents()) {
            Ok(()) => written += 1,
            Err(error) if error.kind() != ErrorKind::AlreadyExists || !path.exists() => {
                return Err(cannot_write(&path, &error).into());
            }
            Err(_) if std::fs::read(&path).is_ok_and(|own| own == example.contents()) => {}
            Err(_) => kept.push(example.path().display().to_string()),
        }
    }
    let mut lines =
        vec![tr!("Wrote {written} files to {FOLDER}/.", "{FOLDER}/ に{written}個のファイルを作成しました。")];
    lines.extend((!kept.is_empty()).then(|| {
        tr!(
            "Yours differ, and were left as they are: {}.",
            "内容が違うため、そのまま残したファイル: {}。",
            kept.join(", ")
        )
    }));
    lines.push(tr!(
        "Next: lab run {FOLDER}/tavern_bonus.toml",
        "次に実行するコマンド: lab run {FOLDER}/tavern_bonus.toml --lang ja"
    ));
    say(&lines.join("\n"))
}
