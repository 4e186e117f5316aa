//! Reads an experiment file and its overrides into a [`Plan`].

use std::path::Path;
use std::sync::Arc;

use indexmap::IndexSet;

use super::assign::Ranges;
use super::document::Node;
use super::files::{Files, Texts};
use super::goal::{Names, circumstances};
use super::layers::{Layers, ROOTS};
use super::plan::Robustness;
use super::search::Search;
use super::source::Source;
use super::sweep::{self, Axis, named_layer};
use super::variants::Space;
use super::{Case, Figure, Goal, InputError, Method, Plan, Recipe, ReportOptions, Variant, limits};
use crate::language::Language;
use crate::script;
use crate::sim::{Catalog, Entry, SeedKey};

pub(super) const FILE_KEYS: [&str; 15] = [
    "title",
    "game",
    "case",
    "lang",
    "report",
    "players",
    "games",
    "seed",
    "rules",
    "agents",
    "table",
    "sweep",
    "goal",
    "search",
    "robustness",
];
const DEFAULT_GAMES: u64 = 100_000;

/// The file, one of its cases (empty if it has none), and the overrides.
struct Sections<'a> {
    file: &'a Node,
    case: &'a Node,
    overrides: &'a [Node],
}

impl Sections<'_> {
    fn layers(&self) -> impl Iterator<Item = &Node> {
        [self.file, self.case].into_iter().chain(self.overrides)
    }

    fn last(&self, key: &str) -> Option<&Node> {
        self.layers().filter_map(|layer| layer.get(key)).last()
    }

    /// The section of the case, or else of the file, then each override of it.
    fn replaced(&self, key: &str) -> impl Iterator<Item = &Node> {
        let own = self.case.get(key).or(self.file.get(key));
        own.into_iter().chain(self.overrides.iter().filter_map(move |layer| layer.get(key)))
    }

    fn merged<'n>(&self, nodes: impl Iterator<Item = &'n Node>) -> Node {
        nodes.fold(Node::empty_table(&self.file.span), |mut merged, node| {
            merged.merge(node);
            merged
        })
    }

    fn axes(&self) -> Result<Vec<Axis>, InputError> {
        let mut axes: Vec<Axis> = Vec::new();
        for node in self.replaced("sweep") {
            for axis in sweep::axes(node)? {
                match axes.iter_mut().find(|existing| existing.name == axis.name) {
                    Some(existing) => *existing = axis,
                    None => axes.push(axis),
                }
            }
        }
        sweep::ensure_apart(&axes)?;
        Ok(axes)
    }
}

/// The tables of `[[key]]`, each with a name of its own.
fn named_layers(list: Option<&Node>, key: &str, keys: &[&str]) -> Result<Vec<(String, Node)>, InputError> {
    let Some(list) = list else { return Ok(Vec::new()) };
    let items = list.list(key).map_err(|error| error.help(format!("start each one with [[{key}]]")))?;
    let (mut layers, mut names) = (Vec::new(), IndexSet::new());
    for (index, item) in items.iter().enumerate() {
        let (name, layer) = named_layer(key, item, keys)?;
        let name = name.filter(|name| !name.is_empty()).unwrap_or_else(|| format!("{key} {}", index + 1));
        if !names.insert(name.clone()) {
            let error =
                layer.get("name").unwrap_or(item).span.error(format!("there are two of [[{key}]] called `{name}`"));
            return Err(error.help("give each a name of its own"));
        }
        layers.push((name, layer));
    }
    Ok(layers)
}

/// A game of the catalog, or a script whose path starts from the current folder.
pub(crate) fn find_game(name: &str, catalog: &Catalog) -> Result<Entry, InputError> {
    game_among(name, &Files::new(Path::new(""), Texts::new()), catalog)
}

fn game_among(name: &str, files: &Arc<Files>, catalog: &Catalog) -> Result<Entry, InputError> {
    let unknown = match catalog.find(name) {
        Ok(entry) => return Ok(entry.clone()),
        Err(unknown) => unknown,
    };
    if !name.ends_with(script::EXTENSION) {
        let help =
            format!("{}. A script's name ends in {}", unknown.help.clone().unwrap_or_default(), script::EXTENSION);
        return Err(unknown.help(help).into());
    }
    let source = Source::read(name, files)?;
    script::load(&Path::new(name).file_name().unwrap_or_default().to_string_lossy(), source.text()).map_err(|invalid| {
        match invalid.within.clone() {
            Some(line) => source.span(line).error(invalid.message),
            None => invalid.into(),
        }
    })
}

impl Plan {
    pub fn from_text(text: &str, catalog: &Catalog) -> Result<Self, InputError> {
        Self::load(&Recipe::of_text("experiment", text), catalog)
    }

    pub fn load(recipe: &Recipe, catalog: &Catalog) -> Result<Self, InputError> {
        let files = Files::new(&recipe.folder, recipe.texts.clone());
        let file = Node::parse(&Source::read(&recipe.file, &files)?)?;
        file.allow_keys("the file", &FILE_KEYS)?;
        let overrides = recipe.overrides.iter().map(|set| set.parse(&files)).collect::<Result<Vec<_>, _>>()?;
        let no_case = Node::empty_table(&file.span);
        let whole = Sections { file: &file, case: &no_case, overrides: &overrides };
        let game = whole.last("game").ok_or_else(|| {
            let error = file.span.error("the file does not say which `game` to play");
            error.help("add a line such as `game = \"tavern\"` at the top; `lab games` lists them")
        })?;
        let mut plan = Self {
            title: whole.last("title").map(|node| node.text("title").map(str::to_owned)).transpose()?,
            game: game_among(game.text("game")?, &files, catalog).map_err(|error| error.or_at(&game.span))?,
            document: whole.merged(whole.layers()).to_value(),
            cases: Vec::new(),
            variants: Vec::new(),
            questions: Vec::new(),
            warnings: Vec::new(),
            programs: IndexSet::new(),
            recipe: recipe.clone(),
            report: ReportOptions::new(&whole.merged(whole.layers().filter_map(|layer| layer.get("report"))))?,
            language: whole
                .last("lang")
                .map(|node| node.choice("lang", &Language::CODES))
                .transpose()?
                .map_or(Language::English, |index| Language::ALL[index]),
        };
        let cases = named_layers(whole.last("case"), "case", &FILE_KEYS[5..])?;
        if cases.is_empty() {
            plan.add_case(String::new(), &whole)?;
        }
        for (name, case) in cases {
            plan.add_case(name, &Sections { case: &case, ..whole })?;
        }
        plan.recipe.texts = files.texts();
        Ok(plan)
    }

    fn add_case(&mut self, name: String, sections: &Sections<'_>) -> Result<(), InputError> {
        let info = self.game.info();
        let count = |key, least, most| sections.last(key).map(|node| node.int(key, &(least..=most))).transpose();
        let games = count("games", 1, limits::GAMES)?.map_or(DEFAULT_GAMES, |games| games as u64);
        let seed = count("seed", 0, i64::MAX)?.unwrap_or(0) as u64;
        let layers: Vec<Node> = sections.layers().cloned().collect();
        let axes = sections.axes()?;
        let goal_node = sections.merged(sections.replaced("goal"));
        let per = circumstances(&goal_node, &axes)?;
        let search_node = sections.merged(sections.layers().filter_map(|layer| layer.get("search")));
        let search = Search::new(&search_node)?;

        let space = Space { game: &self.game, case: self.cases.len(), layers: &layers, axes: &axes, per: &per };
        let baseline = space.resolve(None, Ranges::Checked)?;
        let names = Names { info, baseline: &baseline, axes: &axes };
        let conditions = search_node.items("where")?.iter().map(|item| names.formula(item, "where"));
        let conditions = conditions.collect::<Result<Vec<_>, _>>()?;
        let allowed = |choices: &[u64]| {
            let Some(_) = conditions.first() else { return Ok(true) };
            let resolved = space.resolve(Some(choices), Ranges::Ignored)?;
            conditions.iter().try_fold(true, |so_far, condition| Ok(so_far && condition.eval(info, &resolved)? != 0.0))
        };
        let combinations = search.choose(&axes, SeedKey::of(&format!("{seed} sample {name}")).chance(), allowed)?;
        if let (true, Some(node)) = (combinations.is_empty(), search_node.get("where")) {
            return Err(node.span.error("`where` rules out every variant").help("loosen it, or widen the sweep"));
        }
        let mut variants = space.variants(combinations)?;

        let sizes: Vec<usize> = variants.iter().map(|v| v.players).collect::<IndexSet<_>>().into_iter().collect();
        let agents: IndexSet<&String> = variants.iter().flat_map(|variant| variant.agents.iter()).collect();
        let figures = Figure::all(info, sizes.iter().copied().max().unwrap_or(1), agents.iter().copied());
        let goal = Goal::new(&goal_node, &names, &figures, &sizes)?;
        for path in axes.iter().flat_map(|axis| &axis.paths).filter(|path| path[0] == "agents" && path.len() > 1) {
            if !agents.contains(&path[1]) && !baseline.involves(&path[1]) {
                self.warnings.push(format!(
                    "`{}` is swept, but `{}` is not in `table.agents`",
                    path.join("."),
                    path[1]
                ));
            }
        }
        let prefer = goal_node.read("prefer", |node, key| names.formula(node, key))?;
        space.annotate(&mut variants, prefer.as_ref(), &goal.settings)?;

        let mut robustness = Vec::new();
        for (name, layer) in named_layers(sections.last("robustness"), "robustness", &ROOTS)? {
            let overridden = Layers { game: &self.game, nodes: layers.iter().chain([&layer]).collect() };
            let resolved = overridden.resolve(Ranges::Checked)?;
            self.programs.extend(resolved.programs());
            robustness.push(Robustness { name, players: resolved.setup.players, layer });
        }
        if let (true, Some(node)) = (goal.worst_case && robustness.is_empty(), goal_node.get("worst_case")) {
            return Err(node
                .span
                .error("`worst_case` has no other tables to compare")
                .help("add a [[robustness]] table"));
        }

        self.questions.extend(space.questions(&name, &variants, self.variants.len())?);
        let case = Case { name, seed, games, axes, per, goal, search, robustness, baseline: baseline.root, layers };
        ensure_playable(&case, &variants, sections.last("games").unwrap_or(sections.file), &search_node)?;
        if case.search.method != Method::Grid && sections.overrides.iter().any(|layer| layer.get("games").is_some()) {
            self.warnings.push("a race ignores `games`: use `--set search.budget=N`".to_owned());
        }
        self.programs.extend(variants.iter().flat_map(|variant| variant.programs.iter().cloned()));
        self.variants.extend(variants);
        self.cases.push(case);
        if self.variants.len() > limits::VARIANTS + self.cases.len() {
            return Err(sections.case.span.error(format!("the cases have over {} variants in all", limits::VARIANTS)));
        }
        Ok(())
    }
}

/// Checks the numbers of games against the number of variants and line-ups.
fn ensure_playable(case: &Case, variants: &[Variant], games: &Node, search: &Node) -> Result<(), InputError> {
    let line_ups = || variants.iter().map(|variant| variant.line_ups);
    let most = case.games.max(case.search.confirm_games.unwrap_or(0)) * line_ups().max().unwrap_or(1);
    if most > limits::GAMES as u64 {
        let error = games.span.error(format!("a variant would play {most} games over its line-ups"));
        return Err(error.help(format!("the limit is {}: lower `games`", limits::GAMES)));
    }
    let least = line_ups().sum::<u64>() * case.judged_tables().count() as u64;
    match (case.search.method, search.get("budget")) {
        (Method::Race { budget }, Some(node)) if budget < least => {
            let error = node.span.error(format!("a `budget` of {budget} cannot give every variant even one game"));
            Err(error.help(format!("give it about {} or more, or `sample` fewer variants", least * 1000)))
        }
        _ => Ok(()),
    }
}
