//! Commands for a person to paste, quoted so that their shell keeps each word as text.

use crate::toml::in_single_quotes;

/// The ways in which shells quote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    Posix,
    /// `cmd.exe`.
    CommandPrompt,
    /// Versions 5 and 7 alike, but for a word that must hold a `"`. That needs 7.3.
    PowerShell,
}

/// The arguments of a command, for the user's shell.
pub fn command_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    Quoting::of_user().join(words)
}

impl Quoting {
    /// Windows does not say which shell started a program, but Git Bash and the Command Prompt each set a variable.
    fn of_user() -> Self {
        let is_set = |variable| std::env::var_os(variable).is_some();
        if !cfg!(windows) || is_set("MSYSTEM") {
            Self::Posix
        } else if is_set("PROMPT") {
            Self::CommandPrompt
        } else {
            Self::PowerShell
        }
    }

    /// These words must follow the program's name.
    pub fn join(self, words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        let mut quoted = Vec::new();
        let mut is_setting = false;
        for word in words {
            let word = word.as_ref();
            let respelt = if self == Self::PowerShell { for_every_powershell(word, is_setting) } else { None };
            quoted.push(self.quote(respelt.as_deref().unwrap_or(word)));
            is_setting = word == "--set";
        }
        quoted.join(" ")
    }

    fn is_plain(self, word: &str) -> bool {
        let harmless = if self == Self::Posix { "-_./=" } else { r"-_./=\:" };
        !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || harmless.contains(c))
    }

    fn quote(self, word: &str) -> String {
        match self {
            _ if self.is_plain(word) => word.to_owned(),
            Self::Posix => format!("'{}'", word.replace('\'', r"'\''")),
            // It expands `%NAME%` even inside quotes, and takes `^` as an escape only outside them.
            Self::CommandPrompt => word.split('%').map(double_quoted).collect::<Vec<_>>().join("^%"),
            Self::PowerShell if word.contains(['$', '`', '"', '“', '”', '„']) || word.ends_with('\\') => {
                single_quoted_for_powershell(word)
            }
            // The Command Prompt reads this too, should the guess at the shell be wrong.
            Self::PowerShell => double_quoted(word),
        }
    }
}

/// Before 7.3, PowerShell garbles a double quote on its way to a program, and a last backslash within quotes. What
/// mends that for them breaks it from 7.3, so a setting or a path is spelt without.
fn for_every_powershell(word: &str, is_setting: bool) -> Option<String> {
    if is_setting {
        return in_single_quotes(word);
    }
    word.strip_suffix('\\').filter(|_| !Quoting::PowerShell.is_plain(word)).map(|folder| format!("{folder}/"))
}

/// As a Windows program reads its arguments. A quote is doubled, since no shell there understands `\"`.
fn double_quoted(word: &str) -> String {
    let mut quoted = String::new();
    for part in word.split('"') {
        // Backslashes are escapes only before a quote.
        let last_backslashes = &part[part.trim_end_matches('\\').len()..];
        quoted.extend(["\"", part, last_backslashes, "\""]);
    }
    quoted
}

fn single_quoted_for_powershell(word: &str) -> String {
    let mut quoted = String::from("'");
    for character in word.chars() {
        let ends_the_text = matches!(character, '\'' | '‘' | '’' | '‚' | '‛');
        quoted.extend(std::iter::repeat_n(character, if ends_the_text { 2 } else { 1 }));
    }
    quoted + "'"
}

#[cfg(test)]
mod tests {
    use super::Quoting::*;

    #[test]
    fn each_shell_gets_its_own_quotes() {
        for (word, posix, prompt, powershell) in [
            ("酒場.toml", "酒場.toml", "酒場.toml", "酒場.toml"),
            (r"C:\a\b.toml", r"'C:\a\b.toml'", r"C:\a\b.toml", r"C:\a\b.toml"),
            ("a & b's", r"'a & b'\''s'", r#""a & b's""#, r#""a & b's""#),
            ("$it's", r"'$it'\''s'", r#""$it's""#, "'$it''s'"),
            ("“a’", "'“a’'", r#""“a’""#, "'“a’’'"),
            ("%OS%", "'%OS%'", r#"""^%"OS"^%"""#, r#""%OS%""#),
            (r#"a="b\""#, r#"'a="b\"'"#, r#""a=""b\\""""#, r#"'a="b\"'"#),
            (r"my games\", r"'my games\'", r#""my games\\""#, r#""my games/""#),
            ("", "''", r#""""#, r#""""#),
        ] {
            assert_eq!([Posix, CommandPrompt, PowerShell].map(|shell| shell.join([word])), [posix, prompt, powershell]);
        }
    }

    #[test]
    fn powershell_gets_settings_in_single_quoted_toml() {
        for (setting, quoted) in [
            (r#"table.agents=["a b", 'c']"#, r#""table.agents=['a b', 'c']""#),
            (r#"rules.cards."赤 1".file="a\\b""#, r#""rules.cards.'赤 1'.file='a\b'""#),
            (r#"title="it's""#, r#""title='''it's'''""#),
            (r#"title="$5""#, "'title=''$5'''"),
            // These have no other spelling.
            (r#"title=say "hi""#, r#"'title=say "hi"'"#),
            (r#"title="a\nb""#, r#"'title="a\nb"'"#),
            (r#"title='a "b"'"#, r#"'title=''a "b"'''"#),
        ] {
            assert_eq!(PowerShell.join(["--set", setting]), format!("--set {quoted}"));
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_posix_shell_gives_the_words_back() {
        let words = ["", "a b", "it's", "$HOME", "`id`", "*", "\\", "\"", "~", "#", "全角\u{3000}空白"];
        let script = format!("printf '%s\\n' {}", Posix.join(words));
        let printed = std::process::Command::new("sh").args(["-c", &script]).output().unwrap().stdout;
        assert_eq!(String::from_utf8(printed).unwrap().lines().collect::<Vec<_>>(), words);
    }
}
