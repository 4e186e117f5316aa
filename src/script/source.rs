//! A script's text, and the hash by which stored games, shards and players know it.

use xxhash_rust::xxh3::Xxh3;

/// What a script's file name ends with.
pub const EXTENSION: &str = ".luau";

/// Raise it when a change to the helpers or the driver makes a seed give another game. The golden playthroughs of
/// the shipped scripts fail until you do.
pub const VERSION: u64 = 1;

/// Raise it when the driver changes what priority lines or general agents read of a state.
pub(crate) const READING_VERSION: u32 = 2;

pub(crate) struct Script {
    /// The file's name, as errors give it.
    pub name: String,
    pub text: String,
    pub hash: u64,
}

impl Script {
    pub fn new(name: &str, text: &str) -> Self {
        let mut hasher = initial_state();
        hasher.update([name, text].concat().replace("\r\n", "\n").as_bytes());
        Self { name: name.to_owned(), text: text.to_owned(), hash: hasher.digest().wrapping_add(VERSION - 1) }
    }

    /// Whether `play` may stop for a question. Others are spared the cost of being ready for one.
    pub fn asks(&self) -> bool {
        self.text.contains("lab.ask")
    }

    /// Whether it could go on otherwise, and with no error, when its top level's tables are frozen.
    pub fn may_notice_freezing(&self) -> bool {
        ["pcall", "isfrozen"].iter().any(|word| self.text.contains(word))
    }
}

/// The state from which the hashes in users' files start, so it must never change. XXH3 can be put in a given state
/// only by feeding it, and these bytes mean nothing else.
fn initial_state() -> Xxh3 {
    const WORDS: [u64; 16] = [
        0xa9683b813f76faa8,
        0x849ce178c7bbdcf9,
        0x249f20674be0518a,
        0xaf0eb70fc97e9fc8,
        0x1d3e7ba883acc5ea,
        0x29a6293bffa081c5,
        0x7380fc1a51dd0d17,
        0xbbc57e36265516d3,
        0x1d4f0bc7b5fb4add,
        0x3159b4cd521dbb91,
        0x647378d9e6213e02,
        0xc3ebd334b21c711b,
        0xeb6313fabc07fa2f,
        0x49daf0b740852a04,
        0x9e68d429a934207a,
        0xfca1477dcec74ecf,
    ];
    let mut hasher = Xxh3::new();
    hasher.update(&vec![0; 19_200]);
    hasher.update(WORDS.map(u64::to_le_bytes).as_flattened());
    hasher.update(b")\nend\n\nreturn driver\n");
    hasher
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_of_a_script_has_the_hash_that_releases_stored() {
        let text = "return { players = 2, moves = { 1 }, setup = print, play = print }\r\n";
        assert_eq!(Script::new("g.luau", text).hash.wrapping_sub(VERSION - 1), 10_570_994_961_464_872_999);
    }
}
