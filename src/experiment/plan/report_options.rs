//! `[report]`: how much the design report plays for itself.

use lab_text::language::tr;

use crate::input::document::TomlNode;
use crate::input::source::InputError;

#[derive(Clone)]
pub struct ReportOptions {
    /// The games studied for each featured variant, if the file says.
    pub games: Option<u64>,
    /// The games for each doubling of search, if luck against skill is asked for.
    pub skill_games: Option<u64>,
    /// The most playouts that the doubling reaches.
    pub skill_playouts: u32,
    /// Whether to measure restricted play, if the file says.
    pub bans: Option<bool>,
    /// Whether to train a challenger, if the file says.
    pub challenge: Option<bool>,
    /// Whether a run with learned or searching players first tries to solve the game.
    pub solve: bool,
    /// The cards that are meant to be needed.
    pub essential: Vec<String>,
}

impl ReportOptions {
    pub(crate) fn new(node: &TomlNode, warnings: &mut Vec<String>) -> Result<Self, InputError> {
        node.allow_keys(
            "report",
            &["games", "skill", "skill_games", "skill_playouts", "bans", "challenge", "solve", "essential"],
        )?;
        let count = |key, least, most| node.read(key, |node, key| node.int(key, &(least..=most)));
        let skill_games = count("skill_games", 1, 1_000_000)?.unwrap_or(400) as u64;
        let skill = node.read("skill", TomlNode::flag)?;
        for key in ["skill_games", "skill_playouts"] {
            if let (Some(idle), None) = (node.get(key), skill) {
                warnings.push(idle.span.warning(&tr!(
                    "`{key}` does nothing without `skill = true`",
                    "`{key}` は、`skill = true` がないと使われません"
                )));
            }
        }
        let essential = node.read("essential", TomlNode::list)?.unwrap_or_default();
        Ok(Self {
            bans: node.read("bans", TomlNode::flag)?,
            challenge: node.read("challenge", TomlNode::flag)?,
            solve: node.read("solve", TomlNode::flag)?.unwrap_or(true),
            essential: essential
                .iter()
                .map(|card| card.text("essential").map(str::to_owned))
                .collect::<Result<_, _>>()?,
            games: count("games", 0, 200_000)?.map(|games| games as u64),
            skill_games: skill.unwrap_or(false).then_some(skill_games),
            skill_playouts: count("skill_playouts", 8, 65_536)?.unwrap_or(128) as u32,
        })
    }
}
