//! One layer of settings, compiled: the file, a case, an override, a level of an axis or a robustness table.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;

use super::assign::{Edit, Ranges, assigned};
use super::card_list;
use super::document::{Entry as KeyedNode, Node};
use super::files::Files;
use super::limits;
use super::source::InputError;
use crate::engine::{Kind, Param, Value};
use crate::sim::{Entry, Seating};

pub(super) const REPLACE_DECKS: &str = "replace_decks";

/// What a layer changes. Whatever it leaves out stays as the layers below have it.
#[derive(Clone, Debug)]
pub(super) struct Patch {
    pub players: Option<Value>,
    /// The decks that start empty, beneath every layer's cards.
    pub emptied_decks: Option<Vec<String>>,
    pub rules: IndexMap<String, Edit>,
    pub agents: IndexMap<String, AgentPatch>,
    /// `table.agents`.
    pub seated: Option<Vec<String>>,
    pub seating: Option<Seating>,
    /// Where it was written. Only errors look here.
    pub origin: Arc<Node>,
}

#[derive(Clone, Debug)]
pub(super) struct AgentPatch {
    pub kind: Option<String>,
    pub settings: IndexMap<String, Edit>,
}

impl Patch {
    pub fn reads_a_deck(&self) -> bool {
        let of_agents = self.agents.values().flat_map(|agent| agent.settings.values());
        self.rules.values().chain(of_agents).any(|edit| matches!(edit, Edit::Deck(_)))
    }

    /// A patch of one number, with another in its place.
    pub fn with_number(&self, number: &Value) -> Self {
        let mut patch = self.clone();
        patch.players = patch.players.map(|_| number.clone());
        let of_agents = patch.agents.values_mut().flat_map(|agent| agent.settings.values_mut());
        for edit in patch.rules.values_mut().chain(of_agents) {
            if let Edit::Written(value) = edit {
                *value = with_leaf(value, number);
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

/// A deck parameter, and the file that fills it.
#[derive(PartialEq, Eq, Hash)]
struct DeckSource {
    owner: String,
    param: String,
    file: String,
}

/// Turns layers of TOML into patches. It is the only reader of card lists, and reads each once.
pub(super) struct Compiler {
    pub game: Entry,
    pub files: Files,
    decks: HashMap<DeckSource, Value>,
}

impl Compiler {
    pub fn new(game: Entry, files: Files) -> Self {
        Self { game, files, decks: HashMap::new() }
    }

    pub fn patch(&mut self, layer: &Node) -> Result<Patch, InputError> {
        self.patch_beneath(layer, &[])
    }

    /// The patches of layers that always apply together, the lowest first.
    pub fn stack(&mut self, layers: &[&Node]) -> Result<Vec<Patch>, InputError> {
        (0..layers.len()).map(|index| self.patch_beneath(layers[index], &layers[index + 1..])).collect()
    }

    fn patch_beneath(&mut self, layer: &Node, above: &[&Node]) -> Result<Patch, InputError> {
        let game = self.game.clone();
        let mut patch = Patch {
            players: layer.get("players").map(Node::to_value),
            emptied_decks: None,
            rules: IndexMap::new(),
            agents: IndexMap::new(),
            seated: None,
            seating: None,
            origin: Arc::new(layer.clone()),
        };
        for rule in layer.read("rules", Node::table)?.unwrap_or_default() {
            if rule.key == REPLACE_DECKS {
                patch.emptied_decks = Some(deck_names(&rule.node, &game.info().params)?);
            } else if let Some(edit) = self.edit(&["rules"], rule, game.info().params.iter(), above)? {
                patch.rules.insert(rule.key.clone(), edit);
            }
        }
        let agents = layer.read("agents", Node::table);
        for agent in agents.map_err(|error| error.help("list who plays as `agents` under [table]"))?.unwrap_or_default()
        {
            patch.agents.insert(agent.key.clone(), self.agent(agent, above)?);
        }
        if let Some(table) = layer.get("table") {
            table.allow_keys("table", &["agents", "seating"])?;
            let seating = table.read("seating", |node, key| node.choice(key, &Seating::ALL.map(Seating::name)))?;
            patch.seating = seating.map(|index| Seating::ALL[index]);
            patch.seated = table.get("agents").map(seated_names).transpose()?;
        }
        Ok(patch)
    }

    fn agent(&mut self, agent: &KeyedNode, above: &[&Node]) -> Result<AgentPatch, InputError> {
        let name = agent.key.as_str();
        let seat_like = name.strip_prefix("seat").is_some_and(|rest| rest.parse::<u8>().is_ok());
        if name.trim().is_empty() || seat_like {
            let error = agent.key_span.error(format!("an agent cannot be called `{name}`"));
            return Err(error.help("its win rate needs a column of its own: choose another name"));
        }
        let game = self.game.clone();
        let kinds: Vec<&str> = game.kinds().iter().map(|kind| kind.name.as_str()).collect();
        let mut patch = AgentPatch { kind: None, settings: IndexMap::new() };
        for setting in agent.node.table(name)? {
            // Another layer may set the kind, so a card list is recognised by any kind's parameters.
            let params = game.kinds().iter().flat_map(|kind| &kind.params);
            if setting.key == "kind" {
                patch.kind = Some(kinds[setting.node.choice("kind", &kinds)?].to_owned());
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
        setting: &KeyedNode,
        mut params: impl Iterator<Item = &'p Param>,
        above: &[&Node],
    ) -> Result<Option<Edit>, InputError> {
        let deck = params.find(|param| param.name == setting.key && matches!(param.kind, Kind::Deck(_)));
        let Some(deck) = deck else { return Ok(Some(Edit::Written(setting.node.to_value()))) };
        let path = [owner, &[setting.key.as_str()]].concat();
        let mut later = above.iter().filter_map(|&layer| path.iter().try_fold(layer, |node, key| node.get(key)));
        if later.any(|node| card_list::file_of(node).is_some()) {
            return Ok(None);
        }
        let Some(file) = card_list::file_of(&setting.node) else {
            return Ok(Some(Edit::Written(setting.node.to_value())));
        };
        let source = DeckSource { owner: owner.join("."), param: deck.name.clone(), file: file.to_owned() };
        if let Some(known) = self.decks.get(&source) {
            return Ok(Some(Edit::Deck(known.clone())));
        }
        let cards = self.read_deck(deck, &setting.node, file)?;
        self.decks.insert(source, cards.clone());
        Ok(Some(Edit::Deck(cards)))
    }

    fn read_deck(&mut self, deck: &Param, named: &Node, file: &str) -> Result<Value, InputError> {
        let fields = if let Kind::Deck(fields) = &deck.kind { fields.as_slice() } else { &[] };
        let list = card_list::read(named, file, fields, &mut self.files)?;
        list.placed(assigned(&deck.kind, None, &deck.name, &list.to_value(), Ranges::Checked))
    }
}

fn deck_names(node: &Node, params: &[Param]) -> Result<Vec<String>, InputError> {
    let decks = params.iter().filter(|param| matches!(param.kind, Kind::Deck(_)));
    let decks: Vec<&str> = decks.map(|param| param.name.as_str()).collect();
    node.list(REPLACE_DECKS)?.iter().map(|item| Ok(decks[item.choice(REPLACE_DECKS, &decks)?].to_owned())).collect()
}

fn seated_names(node: &Node) -> Result<Vec<String>, InputError> {
    let items = if node.scalar().is_some() { std::slice::from_ref(node) } else { node.list("table.agents")? };
    if !(1..=limits::TABLE_AGENTS).contains(&items.len()) {
        let error = node.span.error(format!("`table.agents` lists {} agents", items.len()));
        return Err(error.help(format!("list from 1 to {}", limits::TABLE_AGENTS)));
    }
    items.iter().map(|item| item.text("agent").map(str::to_owned)).collect()
}
