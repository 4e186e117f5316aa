//! The cause and the fix, for mistakes where Luau's own message gives neither.

use lab_text::language::tr;
use lab_text::stray::{Stray, Syntax};

const LUAU: Syntax = Syntax { comment: "--", quotes: &['"', '\'', '`'], joiners: &['_'] };

/// The line of the script that a message names, from 1.
pub(crate) fn line_number(message: &str, script: &str) -> Option<usize> {
    let (_, rest) = message.split_once(&format!("{script}:"))?;
    rest.split(':').next()?.parse().ok()
}

/// Adds advice to a message about the script, if there is any.
pub(crate) fn advised(message: String, script: &str, text: &str) -> String {
    let line = line_number(&message, script).and_then(|number| text.lines().nth(number.checked_sub(1)?));
    match line.and_then(|line| on_characters(&message, line).or_else(|| on_habits(&message, line))) {
        Some(advice) => tr!("{message}\nhelp: {advice}", "{message}\n対処: {advice}"),
        None => message,
    }
}

fn on_characters(message: &str, line: &str) -> Option<String> {
    if !message.contains("Unicode character") && !message.contains("Malformed string") {
        return None;
    }
    Some(match LUAU.first_stray(line)? {
        Stray::Sign(retyping) => retyping,
        Stray::Name(bytes) => {
            let name = &line[bytes];
            tr!(
                "a bare name takes only A to Z, digits and _. Write a table's key as [\"{name}\"] = ..., read it as t[\"{name}\"], and write text as \"{name}\". A local or a function needs a name in A to Z",
                "そのまま書ける名前は、半角の英数字と _ だけです。テーブルのキーは [\"{name}\"] = ... と書いて t[\"{name}\"] で読み、文字列は \"{name}\" と書いてください。ローカル変数と関数には、半角英字の名前が必要です"
            )
        }
    })
}

/// What other languages, and other Luas, have.
fn on_habits(message: &str, line: &str) -> Option<String> {
    let code = line.split(LUAU.comment).next().unwrap_or_default().trim();
    let words = || code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
    let has = |name: &str| words().any(|word| word == name);
    let reaches_for = |library: &str| {
        let field = message.split_once("attempt to index nil with '").and_then(|(_, rest)| rest.split('\'').next());
        field.is_some_and(|field| words().any(|word| word == format!("{library}.{field}")))
    };
    let calls = |function: &str| message.contains("attempt to call a nil value") && has(function);
    let is_syntax = ["Incomplete statement", "Expected "].iter().any(|words| message.contains(words));
    if reaches_for("os") || calls("tick") {
        Some(tr!(
            "a script has no `os` and no clock, and needs no seeding: the lab seeds every game itself. Remove this, and any math.randomseed",
            "スクリプトには `os` も時計もありません。乱数のシードは lab がゲームごとに設定するので、この部分と math.randomseed は削除してください"
        ))
    } else if reaches_for("io") || calls("require") || calls("dofile") {
        Some(tr!(
            "a script cannot read or write files. Keep the game in one file, and use `print` for a line in a replay",
            "スクリプトはファイルを読み書きできません。ゲームは1つのファイルにまとめ、リプレイに表示したい行には `print` を使ってください"
        ))
    } else if is_syntax && (has("goto") || code.starts_with("::")) {
        Some(tr!(
            "Luau has no `goto` and no labels. Write `continue` to go on to a loop's next turn, or `break` to leave it",
            "Luau には `goto` もラベルもありません。ループの次の回に進むには `continue`、ループを抜けるには `break` と書いてください"
        ))
    } else if code.starts_with("//") || code.starts_with("/*") || is_syntax && code.starts_with('#') {
        Some(tr!("a comment starts with --", "コメントは -- で始めてください"))
    } else if is_syntax && code.contains("++") {
        Some(tr!("Luau has no ++. Write += 1", "Luau に ++ はありません。+= 1 と書いてください"))
    } else {
        None
    }
}
