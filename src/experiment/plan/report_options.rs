//! `[report]`: how much the design report plays for itself.

use indexmap::IndexSet;
use lab_engine::{GameInfo, Kind, suggest};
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
    /// Whether to test the cards, by refusing them to players, if the file says.
    pub bans: Option<bool>,
    /// Whether to train a challenger, if the file says.
    pub challenge: Option<bool>,
    /// Whether a run with learned or searching players first tries to solve the game.
    pub solve: bool,
    /// The cards that are meant to be needed.
    pub essential: Vec<String>,
    /// The fields that a card shares with its peers, if the file says.
    pub cards_by: Option<Vec<String>>,
}

impl ReportOptions {
    pub(crate) fn new(node: &TomlNode, info: &GameInfo, warnings: &mut Vec<String>) -> Result<Self, InputError> {
        node.allow_keys(
            "report",
            &["games", "skill", "skill_games", "skill_playouts", "bans", "challenge", "solve", "essential", "cards_by"],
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
        Ok(Self {
            cards_by: node.get("cards_by").map(|names| card_fields(names, info)).transpose()?,
            bans: node.read("bans", TomlNode::flag)?,
            challenge: node.read("challenge", TomlNode::flag)?,
            solve: node.read("solve", TomlNode::flag)?.unwrap_or(true),
            essential: node.texts("essential")?,
            games: count("games", 0, 200_000)?.map(|games| games as u64),
            skill_games: skill.unwrap_or(false).then_some(skill_games),
            skill_playouts: count("skill_playouts", 8, 65_536)?.unwrap_or(128) as u32,
        })
    }
}

fn card_fields(names: &TomlNode, info: &GameInfo) -> Result<Vec<String>, InputError> {
    let decks =
        info.params.iter().filter_map(|param| if let Kind::Deck(fields) = &param.kind { Some(fields) } else { None });
    let known: IndexSet<&str> = decks.flatten().map(|field| field.name.as_str()).collect();
    let field = |node: &TomlNode| {
        let name = info.in_own_words(node.text("cards_by")?);
        if known.contains(name) {
            return Ok(name.to_owned());
        }
        let help = if known.is_empty() {
            tr!(
                "this game has no deck among its `params`, so remove `cards_by`",
                "このゲームの `params` には山札がないため、`cards_by` を消してください"
            )
        } else {
            suggest(name, &known)
        };
        Err(node
            .span
            .error(tr!("no card has a field `{name}`", "`{name}` という項目を持つカードはありません"))
            .help(help))
    };
    names.one_or_more("cards_by")?.iter().map(field).collect()
}
