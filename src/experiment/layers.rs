//! Resolves a stack of layers (the file, a case, overrides, swept values) to one [`Setup`].

use indexmap::IndexSet;

use super::assign::{Ranges, assign_entry, incomplete_card, missing, set};
use super::document::Node;
use super::limits;
use super::source::InputError;
use crate::agents::AgentSpec;
use crate::engine::{AgentKind, GameInfo, Invalid, Kind, Settings, Value, suggest};
use crate::sim::{Entry, Seating, Setup};

/// The keys that a sweep or a robustness table may change.
pub(super) const ROOTS: [&str; 4] = ["players", "rules", "agents", "table"];
const REPLACE_DECKS: &str = "replace_decks";

/// Tables of settings, each overriding those before it.
pub(super) struct Layers<'a> {
    pub game: &'a Entry,
    pub nodes: Vec<&'a Node>,
}

/// The value of every setting: a table of [`ROOTS`].
#[derive(Clone, Debug)]
pub(super) struct Resolved {
    pub root: Value,
    pub setup: Setup,
}

impl Resolved {
    /// The value at a path, which may end in a field of a packed parameter.
    pub fn get<S: AsRef<str>>(&self, info: &GameInfo, path: &[S]) -> Option<Value> {
        let walk = |path: &[S]| path.iter().try_fold(&self.root, |value, key| value.get(key.as_ref()));
        walk(path).cloned().or_else(|| {
            let (packed, [group, name]) = path.split_last_chunk()?;
            let fields = super::packed_fields(info, packed)?;
            let bit = fields.iter().position(|field| field.group == group.as_ref() && field.name == name.as_ref())?;
            Some((walk(packed)?.as_int()? >> bit & 1).into())
        })
    }

    /// Every agent that the file declares or seats.
    fn declared(&self) -> impl Iterator<Item = AgentSpec> {
        let declared = self.root.get("agents").into_iter().flat_map(Value::entries);
        declared.map(|(name, settings)| AgentSpec { name: name.into(), settings: Settings(settings.clone()) })
    }

    /// The commands of its outside bots.
    pub fn programs(&self) -> impl Iterator<Item = Vec<String>> {
        self.declared().filter_map(|spec| spec.command())
    }

    /// Whether the agent of this name takes any decision.
    pub fn involves(&self, agent: &str) -> bool {
        self.setup.agents.iter().flat_map(AgentSpec::with_helpers).any(|spec| spec.name == agent)
    }
}

impl<'a> Layers<'a> {
    /// What each layer writes at `path`, the lowest layer first.
    fn written(&self, path: &[&str]) -> Vec<&'a Node> {
        self.nodes.iter().filter_map(|&layer| path.iter().try_fold(layer, |node, key| node.get(key))).collect()
    }

    /// Shows a refusal where the most of its path was last written.
    fn place(&self, invalid: Invalid) -> InputError {
        let path: Vec<&str> = invalid.path.iter().map(String::as_str).collect();
        let nearest = (1..=path.len()).rev().find_map(|length| self.written(&path[..length]).pop());
        match nearest.or_else(|| self.written(&["players"]).pop()) {
            Some(node) => node.span.refuse(invalid),
            None => invalid.into(),
        }
    }

    /// Checks each setting by itself.
    pub fn resolve(&self, ranges: Ranges) -> Result<Resolved, InputError> {
        let info = self.game.info();
        let allowed = match ranges {
            Ranges::Checked => *info.players.start() as i64..=*info.players.end() as i64,
            Ranges::Ignored => i64::MIN..=i64::MAX,
        };
        let players = self.written(&["players"]).pop().map(|node| node.int("players", &allowed)).transpose()?;
        let players = players.unwrap_or(info.usual_players as i64);
        let rules = self.rules(ranges)?;
        let (names, seating) = self.table()?;

        let seated: IndexSet<&str> = names.iter().copied().collect();
        let mut agents = Value::table::<&str>([]);
        let mut specs = Vec::new();
        for name in seated.iter().copied().chain(self.declared()?.into_iter().filter(|name| !seated.contains(name))) {
            let spec = AgentSpec { name: name.to_owned(), settings: Settings(self.agent(name, ranges, 0)?) };
            set(&mut agents, name, spec.settings.0.clone());
            specs.push(spec);
        }
        for helper in specs.iter().flat_map(|spec| spec.with_helpers().into_iter().skip(1)) {
            if agents.get(&helper.name).is_none() {
                set(&mut agents, &helper.name, helper.settings.0);
            }
        }
        specs.truncate(seated.len());

        let list = names.iter().filter_map(|name| seated.get_index_of(name)).collect();
        let table = Value::table([("agents", Value::list(names)), ("seating", seating.name().into())]);
        let root = Value::table(ROOTS.into_iter().zip([players.into(), rules.clone(), agents, table]));
        let folder = self.nodes[0].span.files().folder.clone();
        let setup = Setup { players: players as usize, rules: Settings(rules), agents: specs, list, seating, folder };
        Ok(Resolved { root, setup })
    }

    /// Checks that the settings can be played together.
    pub fn validate(&self, resolved: &Resolved) -> Result<(), InputError> {
        let Setup { players, list, agents, seating, .. } = &resolved.setup;
        let refuse = |message: String, help: &str| {
            Err(self.place(Invalid::new(message).help(help).under("agents").under("table")))
        };
        if *seating == Seating::Fixed && list.len() != 1 && list.len() != *players {
            let message = format!("fixed seating has {} agents for {players} seats", list.len());
            return refuse(message, "list one agent a seat, or use `seating = \"rotate\"`");
        }
        if *seating == Seating::RoundRobin && agents.len() < *players {
            let message = format!("a round robin of {players} players has only {} different agents", agents.len());
            return refuse(message, "list more agents, or use `seating = \"rotate\"`");
        }
        if resolved.setup.line_up_count() > limits::LINE_UPS {
            return refuse(
                format!("this round robin has more than {} line-ups", limits::LINE_UPS),
                "list fewer agents",
            );
        }
        // Agents that are not seated are built too, so that their mistakes show.
        let everyone = Setup { agents: resolved.declared().collect(), ..resolved.setup.clone() };
        self.game.validate(&everyone).map_err(|invalid| self.place(invalid))
    }

    fn rules(&self, ranges: Ranges) -> Result<Value, InputError> {
        let params = &self.game.info().params;
        let mut rules = Settings::defaults(params).0;
        if let Some(node) = self.written(&["rules", REPLACE_DECKS]).pop() {
            let decks = params.iter().filter(|param| matches!(param.kind, Kind::Deck(_)));
            let decks: Vec<&str> = decks.map(|param| param.name.as_str()).collect();
            for item in node.list(REPLACE_DECKS)? {
                set(&mut rules, decks[item.choice(REPLACE_DECKS, &decks)?], Value::table::<&str>([]));
            }
            set(&mut rules, REPLACE_DECKS, node.to_value());
        }
        for node in self.written(&["rules"]) {
            for entry in node.table("rules")?.iter().filter(|entry| entry.key != REPLACE_DECKS) {
                assign_entry(params, &mut rules, entry, "rule", ranges)?;
            }
        }
        let lacking =
            missing(params, &rules).map(|param| Invalid::new(format!("the rule `{}` must be set", param.name)));
        let incomplete = || params.iter().find_map(|param| incomplete_card(param, rules.get(&param.name)?));
        lacking.or_else(incomplete).map_or(Ok(()), |invalid| Err(self.place(invalid.under("rules"))))?;
        Ok(rules)
    }

    fn table(&self) -> Result<(Vec<&'a str>, Seating), InputError> {
        self.written(&["table"]).iter().try_for_each(|node| node.allow_keys("table", &["agents", "seating"]))?;
        let seating = self.written(&["table", "seating"]).pop();
        let seating = seating.map(|node| node.choice("seating", &Seating::ALL.map(Seating::name))).transpose()?;
        let seating = Seating::ALL[seating.unwrap_or(0)];
        let Some(node) = self.written(&["table", "agents"]).pop() else {
            return Ok((vec![&self.game.info().default_agent], seating));
        };
        let items = if node.scalar().is_some() { std::slice::from_ref(node) } else { node.list("table.agents")? };
        if !(1..=limits::TABLE_AGENTS).contains(&items.len()) {
            let error = node.span.error(format!("`table.agents` lists {} agents", items.len()));
            return Err(error.help(format!("list from 1 to {}", limits::TABLE_AGENTS)));
        }
        Ok((items.iter().map(|item| self.agent_name(item)).collect::<Result<_, _>>()?, seating))
    }

    fn declared(&self) -> Result<IndexSet<&'a str>, InputError> {
        let mut names = IndexSet::new();
        for node in self.written(&["agents"]) {
            for entry in node.table("agents").map_err(|error| error.help("list who plays as `agents` under [table]"))? {
                let seat_like = entry.key.strip_prefix("seat").is_some_and(|rest| rest.parse::<u8>().is_ok());
                if entry.key.trim().is_empty() || seat_like {
                    let error = entry.key_span.error(format!("an agent cannot be called `{}`", entry.key));
                    return Err(error.help("its win rate needs a column of its own: choose another name"));
                }
                names.insert(entry.key.as_str());
            }
        }
        Ok(names)
    }

    /// The text of `node`, which must name a declared agent or a kind.
    fn agent_name(&self, node: &'a Node) -> Result<&'a str, InputError> {
        let (name, mut known) = (node.text("agent")?, self.declared()?);
        known.extend(self.game.kinds().iter().map(|kind| kind.name.as_str()));
        if known.contains(name) {
            return Ok(name);
        }
        Err(node.span.error(format!("unknown agent `{name}`")).help(suggest(name, known)))
    }

    fn agent_kind(&self, name: &str) -> Result<&'a AgentKind, InputError> {
        let kinds = self.game.kinds();
        let names: Vec<&str> = kinds.iter().map(|kind| kind.name.as_str()).collect();
        if let Some(node) = self.written(&["agents", name, "kind"]).pop() {
            return Ok(&kinds[node.choice("kind", &names)?]);
        }
        kinds.iter().find(|kind| kind.name == name).ok_or_else(|| {
            let with_kind = |other: &&str| !self.written(&["agents", other, "kind"]).is_empty();
            let known = self.declared().unwrap_or_default().into_iter().filter(with_kind).chain(names);
            let help = format!("add `kind = \"...\"` for a new agent. Otherwise, {}", suggest(name, known));
            self.place(Invalid::new(format!("the agent `{name}` has no `kind`")).help(help).under(name).under("agents"))
        })
    }

    fn agent(&self, name: &str, ranges: Ranges, depth: usize) -> Result<Value, InputError> {
        let placed = |invalid: Invalid| self.place(invalid.under(name).under("agents"));
        let written = self.written(&["agents", name]);
        written.iter().try_for_each(|node| node.table(name).map(drop))?;
        let kind = self.agent_kind(name)?;
        let mut settings = Settings::defaults(&kind.params).with("kind", kind.name.as_str()).0;
        // A layer that changes the kind leaves behind whatever only the old kind understood.
        let kind_set_at = written.iter().rposition(|node| node.get("kind").is_some()).unwrap_or(0);
        for (layer, node) in written.iter().enumerate() {
            for entry in node.table(name)?.iter().filter(|entry| entry.key != "kind") {
                if layer >= kind_set_at || kind.params.iter().any(|param| param.name == entry.key) {
                    assign_entry(&kind.params, &mut settings, entry, &format!("`{}` setting", kind.name), ranges)?;
                }
            }
        }
        if let Some(param) = missing(&kind.params, &settings) {
            return Err(placed(Invalid::new(format!("the agent `{name}` needs `{}`", param.name)).help(&param.help)));
        }
        for param in kind.params.iter().filter(|param| matches!(param.kind, Kind::Agent)) {
            if depth == limits::FALLBACK_DEPTH {
                let circle = Invalid::new(format!("the `{}` of `{name}` leads round in a circle", param.name));
                return Err(placed(circle.help("end the chain with one of the game's own agents").under(&param.name)));
            }
            self.written(&["agents", name, &param.name]).pop().map(|node| self.agent_name(node)).transpose()?;
            let helper_name = Settings(settings.clone()).text(&param.name).to_owned();
            let mut helper = self.agent(&helper_name, ranges, depth + 1)?;
            set(&mut helper, "name", helper_name.as_str().into());
            set(&mut settings, &param.name, helper);
        }
        Ok(settings)
    }
}
