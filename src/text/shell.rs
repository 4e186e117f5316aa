//! Commands for a person to paste, quoted so that their shell keeps each word as text.

/// The ways in which shells quote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    Posix,
    /// `cmd.exe`.
    CommandPrompt,
    /// Versions 5 and 7 alike.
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

    /// These words must follow the program's name, and end the line.
    pub fn join(self, words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        let words: Vec<String> = words.into_iter().map(|word| word.as_ref().to_owned()).collect();
        if self == Self::PowerShell && words.iter().any(|word| versions_disagree_on(word)) {
            // After `--%`, every version hands the rest of the line to the program as it stands.
            let rest = words.iter().map(|word| if self.is_plain(word) { word.clone() } else { double_quoted(word) });
            return format!("--% {}", rest.collect::<Vec<_>>().join(" "));
        }
        words.iter().map(|word| self.quote(word)).collect::<Vec<_>>().join(" ")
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
            Self::PowerShell if word.contains(['$', '`', '“', '”', '„']) => single_quoted_for_powershell(word),
            // The Command Prompt reads this too, should the guess at the shell be wrong.
            Self::PowerShell => double_quoted(word),
        }
    }
}

/// PowerShell 5 garbles these on their way to a program, and 7 garbles what would mend them for 5.
fn versions_disagree_on(word: &str) -> bool {
    word.is_empty() || word.contains('"') || (word.ends_with('\\') && !Quoting::PowerShell.is_plain(word))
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
            (r#"a="b\""#, r#"'a="b\"'"#, r#""a=""b\\""""#, r#"--% "a=""b\\""""#),
            (r"my games\", r"'my games\'", r#""my games\\""#, r#"--% "my games\\""#),
            ("", "''", r#""""#, r#"--% """#),
        ] {
            assert_eq!([Posix, CommandPrompt, PowerShell].map(|shell| shell.join([word])), [posix, prompt, powershell]);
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
