//! One layer of settings, compiled: the file, a case, an override, a level of an axis or a robustness table.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;
use lab_engine::{GameInfo, Kind, Param, Value};
use lab_sim::{Entry, Seating};
use lab_text::language::tr;

use crate::cards::list::CardList;
use crate::cards::mapping::{CardListMapping, is_card_list, laid_over};
use crate::input::assign::Edit;
use crate::input::document::{TableEntry, TomlNode};
use crate::input::files::Files;
use crate::input::source::InputError;
use crate::limits;

pub(crate) const STYLES: &str = "styles";
pub(crate) const REPLACE_DECKS: &str = "replace_decks";

/// What a layer changes. Whatever it leaves out stays as the layers below have it.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub players: Option<Value>,
    /// The decks that start empty, beneath every layer's cards.
    pub emptied_decks: Option<Vec<String>>,
    pub rules: IndexMap<String, Edit>,
    pub agents: IndexMap<String, AgentPatch>,
    /// `table.agents`.
    pub seated: Option<Vec<String>>,
    pub seating: Option<Seating>,
    /// Where it was written. Only errors look here.
    pub origin: Arc<TomlNode>,
}

#[derive(Clone, Debug)]
pub(crate) struct AgentPatch {
    pub kind: Option<String>,
    /// The agent that it is one of the `styles` of.
    pub style_of: Option<String>,
    pub settings: IndexMap<String, Edit>,
}

impl Patch {
    pub fn reads_a_deck(&self) -> bool {
        let of_agents = self.agents.values().flat_map(|agent| agent.settings.values());
        self.rules.values().chain(of_agents).any(|edit| matches!(edit, Edit::Deck(_)))
    }

    /// The cards that it names in the game's decks.
    pub fn cards<'a>(&'a self, info: &'a GameInfo) -> impl Iterator<Item = &'a str> {
        let decks = info.params.iter().filter(|param| matches!(param.kind, Kind::Deck(_)));
        let edits = decks.filter_map(|deck| self.rules.get(&deck.name));
        edits.flat_map(|(Edit::Literal(cards) | Edit::Deck(cards))| cards.entries()).map(|(name, _)| name)
    }

    /// The setting that `path` lies in: the whole deck, if it is a key of a card list's mapping.
    pub fn setting_at<'p>(&self, path: &'p [String]) -> &'p [String] {
        let (edit, length) = match path {
            [root, rule, ..] if root == "rules" => (self.rules.get(rule), 2),
            [root, agent, setting, ..] if root == "agents" => {
                (self.agents.get(agent).and_then(|agent| agent.settings.get(setting)), 3)
            }
            _ => return path,
        };
        if matches!(edit, Some(Edit::Deck(_))) { &path[..length] } else { path }
    }

    pub fn table_size_alone(&self) -> Self {
        Self {
            players: self.players.clone(),
            emptied_decks: None,
            rules: IndexMap::new(),
            agents: IndexMap::new(),
            seated: None,
            seating: None,
            origin: self.origin.clone(),
        }
    }

    /// A patch of one number or list, with another in its place.
    pub fn with_leaf(&self, leaf: &Value) -> Self {
        self.with_literal(|tree| with_leaf(tree, leaf))
    }

    /// A patch of one setting, with what `replace` makes of its value.
    pub fn with_literal(&self, replace: impl Fn(&Value) -> Value) -> Self {
        let mut patch = self.clone();
        patch.players = patch.players.as_ref().map(&replace);
        if let Some(seated) = &mut patch.seated {
            let names = replace(&Value::list(seated.iter().map(String::as_str)));
            *seated = names.items().iter().map(Value::words).collect();
        }
        let of_agents = patch.agents.values_mut().flat_map(|agent| agent.settings.values_mut());
        for edit in patch.rules.values_mut().chain(of_agents) {
            if let Edit::Literal(value) = edit {
                *value = replace(value);
            }
        }
        patch
    }
}

fn with_leaf(tree: &Value, leaf: &Value) -> Value {
    match tree {
        Value::Table(_) => Value::table(tree.entries().map(|(key, branch)| (key, with_leaf(branch, leaf)))),
        _ => leaf.clone(),
    }
}

/// A deck, and the card list that fills it.
#[derive(PartialEq, Eq, Hash)]
struct DeckSource {
    setting: String,
    /// As inline TOML.
    mapping: String,
}

/// Turns layers of TOML into patches. It is the only reader of card lists, and reads each once.
pub(crate) struct PatchCompiler {
    pub game: Entry,
    pub files: Files,
    card_lists: IndexMap<DeckSource, Arc<CardList>>,
    /// By deck, the mapping that the last stack left, of which a later layer may change a part.
    mappings: HashMap<String, TomlNode>,
}

impl PatchCompiler {
    pub fn new(game: Entry, files: Files) -> Self {
        Self { game, files, card_lists: IndexMap::new(), mappings: HashMap::new() }
    }

    pub fn card_lists(&self) -> impl Iterator<Item = Arc<CardList>> {
        self.card_lists.values().cloned()
    }

    /// A layer that lies over the last stack, and beneath no other.
    pub fn patch(&mut self, layer: &TomlNode) -> Result<Patch, InputError> {
        let of_stack = self.mappings.clone();
        let patch = self.patch_beneath(layer, &[]);
        self.mappings = of_stack;
        patch
    }

    /// The patches of layers that always apply together, the lowest first.
    pub fn stack(&mut self, layers: &[&TomlNode]) -> Result<Vec<Patch>, InputError> {
        self.mappings.clear();
        (0..layers.len()).map(|index| self.patch_beneath(layers[index], &layers[index + 1..])).collect()
    }

    fn patch_beneath(&mut self, layer: &TomlNode, above: &[&TomlNode]) -> Result<Patch, InputError> {
        let game = self.game.clone();
        let mut patch = Patch {
            players: layer.get("players").map(TomlNode::to_value),
            emptied_decks: None,
            rules: IndexMap::new(),
            agents: IndexMap::new(),
            seated: None,
            seating: None,
            origin: Arc::new(layer.clone()),
        };
        for rule in layer.read("rules", TomlNode::table)?.unwrap_or_default() {
            if rule.key == REPLACE_DECKS {
                patch.emptied_decks = Some(deck_names(&rule.node, &game.info().params)?);
            } else if let Some(edit) = self.edit(&["rules"], rule, game.info().params.iter(), above)? {
                patch.rules.insert(rule.key.clone(), edit);
            }
        }
        let agents = layer.read("agents", TomlNode::table);
        for agent in agents
            .map_err(|error| {
                error.help(tr!(
                    "list who plays as `agents` under [table]",
                    "参加するエージェントは、[table] の下の `agents` に書いてください"
                ))
            })?
            .unwrap_or_default()
        {
            patch.agents.insert(agent.key.clone(), self.agent(agent, above)?);
            for style in self.styles(agent)? {
                if !self.styles(style)?.is_empty()
                    || layer.get("agents").is_some_and(|all| all.get(&style.key).is_some())
                {
                    return Err(unfit_style(style));
                }
                let own = AgentPatch { style_of: Some(agent.key.clone()), ..self.agent(style, above)? };
                if patch.agents.insert(style.key.clone(), own).is_some() {
                    return Err(unfit_style(style));
                }
            }
        }
        if let Some(table) = layer.get("table") {
            table.allow_keys("table", &["agents", "seating"])?;
            let seating = table.read("seating", |node, key| node.choice(key, &Seating::ALL.map(Seating::name)))?;
            patch.seating = seating.map(|index| Seating::ALL[index]);
            patch.seated = table.get("agents").map(seated_names).transpose()?;
        }
        Ok(patch)
    }

    /// A game whose own agent has a setting of that name keeps it.
    fn has_styles(&self) -> bool {
        self.game.kinds().iter().flat_map(|kind| &kind.params).all(|param| param.name != STYLES)
    }

    fn styles<'n>(&self, agent: &'n TableEntry) -> Result<&'n [TableEntry], InputError> {
        let Some(styles) = agent.node.get(STYLES).filter(|_| self.has_styles()) else { return Ok(&[]) };
        let example = || {
            tr!(
                "write a line for each style, such as `styles.careless.blunder = 0.1`",
                "`styles.careless.blunder = 0.1` のように、スタイルごとに1行ずつ書いてください"
            )
        };
        let count = styles.table(STYLES).map_err(|error| error.help(example()))?.len();
        if !(1..=limits::TABLE_AGENTS).contains(&count) {
            let error = styles.span.error(tr!(
                "`styles` has {count} styles, and needs from 1 to {}",
                "`styles` のスタイルが{count}個ですが、1〜{}個必要です",
                limits::TABLE_AGENTS
            ));
            return Err(error.help(example()));
        }
        styles.table(STYLES)
    }

    fn agent(&mut self, agent: &TableEntry, above: &[&TomlNode]) -> Result<AgentPatch, InputError> {
        let name = agent.key.as_str();
        let seat_like = name.strip_prefix("seat").is_some_and(|rest| rest.parse::<u8>().is_ok());
        if name.trim().is_empty() || seat_like {
            let error = agent
                .key_span
                .error(tr!("an agent cannot be called `{name}`", "エージェントに `{name}` という名前は付けられません"));
            return Err(error.help(tr!(
                "its win rate needs a column of its own: choose another name",
                "勝率の列をほかの列と区別できるよう、別の名前にしてください"
            )));
        }
        let game = self.game.clone();
        let kinds: Vec<&str> = game.kinds().iter().map(|kind| kind.name.as_str()).collect();
        let mut patch = AgentPatch { kind: None, style_of: None, settings: IndexMap::new() };
        for setting in agent.node.table(name)? {
            // Another layer may set the kind, so a card list is recognised by any kind's parameters.
            let params = game.kinds().iter().flat_map(|kind| &kind.params);
            if setting.key == "kind" {
                patch.kind = Some(kinds[setting.node.choice("kind", &kinds)?].to_owned());
            } else if setting.key == STYLES && self.has_styles() {
                continue;
            } else if let Some(edit) = self.edit(&["agents", name], setting, params, above)? {
                patch.settings.insert(setting.key.clone(), edit);
            }
        }
        Ok(patch)
    }

    /// `None` for a deck that a layer `above` replaces, whose own file need not even exist.
    fn edit<'p>(
        &mut self,
        owner: &[&str],
        setting: &TableEntry,
        mut params: impl Iterator<Item = &'p Param>,
        above: &[&TomlNode],
    ) -> Result<Option<Edit>, InputError> {
        let fields = params.find_map(|param| match &param.kind {
            Kind::Deck(fields) if param.name == setting.key => Some(fields),
            _ => None,
        });
        let written = || Ok(Some(Edit::Literal(setting.node.to_value())));
        let Some(fields) = fields else { return written() };
        let path = [owner, &[setting.key.as_str()]].concat();
        let name = path.join(".");
        let mapping = is_card_list(&setting.node).then(|| laid_over(&setting.node, self.mappings.get(&name)));
        self.mappings.extend(mapping.clone().map(|mapping| (name.clone(), mapping)));
        let mut later = above.iter().filter_map(|&layer| path.iter().try_fold(layer, |node, key| node.get(key)));
        if later.any(is_card_list) {
            return Ok(None);
        }
        let Some(mapping) = mapping else { return written() };
        Ok(Some(Edit::Deck(self.deck(name, &mapping, fields)?)))
    }

    fn deck(&mut self, setting: String, mapping: &TomlNode, fields: &[Param]) -> Result<Value, InputError> {
        let source = DeckSource { setting: setting.clone(), mapping: mapping.to_value().to_string() };
        if let Some(known) = self.card_lists.get(&source) {
            return Ok(known.deck.clone());
        }
        let list = CardList::read(setting, &CardListMapping::new(mapping, fields)?, fields, &mut self.files);
        let list = list.map_err(|error| error.or_at(&mapping.span))?;
        let deck = list.deck.clone();
        self.card_lists.insert(source, Arc::new(list));
        Ok(deck)
    }
}

fn unfit_style(style: &TableEntry) -> InputError {
    let error =
        style.key_span.error(tr!("`{}` cannot be a style here", "`{}` は、ここではスタイルにできません", style.key));
    error.help(tr!(
        "a style is an agent, so it needs a name of its own. It cannot have styles itself",
        "スタイルはエージェントなので、ほかと重ならない名前が必要です。スタイルの中に `styles` は書けません"
    ))
}

fn deck_names(node: &TomlNode, params: &[Param]) -> Result<Vec<String>, InputError> {
    let decks = params.iter().filter(|param| matches!(param.kind, Kind::Deck(_)));
    let decks: Vec<&str> = decks.map(|param| param.name.as_str()).collect();
    node.list(REPLACE_DECKS)?.iter().map(|item| Ok(decks[item.choice(REPLACE_DECKS, &decks)?].to_owned())).collect()
}

fn seated_names(node: &TomlNode) -> Result<Vec<String>, InputError> {
    let items = if node.scalar().is_some() { std::slice::from_ref(node) } else { node.list("table.agents")? };
    if !(1..=limits::TABLE_AGENTS).contains(&items.len()) {
        let error = node.span.error(tr!(
            "`table.agents` lists {} agents",
            "`table.agents` のエージェントが{}体です",
            items.len()
        ));
        return Err(error.help(tr!(
            "list from 1 to {}, such as [\"random\"]",
            "[\"random\"] のように、1〜{}体にしてください",
            limits::TABLE_AGENTS
        )));
    }
    items.iter().map(|item| item.text("agent").map(str::to_owned)).collect()
}
