//! Compiles an experiment file and its overrides into a [`Plan`].

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexSet;
use lab_engine::{Name, Pace, Settings};
use lab_sim::{GameRegistry, SeedKey};
use lab_text::language::{Language, tr};
use rayon::prelude::*;

use super::Plan;
use super::case::{Case, Robustness};
use super::game::game_among;
use super::game_count::GameCount;
use super::lint;
use super::question::{add_questions, is_allowed};
use super::report_options::ReportOptions;
use super::variant::Variant;
use crate::goal::columns::KnownColumns;
use crate::goal::figure::{Figure, FigureScope};
use crate::goal::metric_names::ensure_metric_names_free;
use crate::goal::{Goal, mark_per_axes};
use crate::input::assign::Ranges;
use crate::input::document::TomlNode;
use crate::input::files::Files;
use crate::input::keys::{CASE_KEYS, ROOTS, file_keys};
use crate::input::plan_source::{Override, PlanSource};
use crate::input::sections::Sections;
use crate::input::source::InputError;
use crate::limits;
use crate::search::grid::{list, try_map};
use crate::search::initial_design::InitialDesign;
use crate::search::options::{Method, SearchOptions};
use crate::settings::patch::PatchCompiler;
use crate::sweep::compile::compile_axes;
use crate::sweep::space::Space;
use crate::trial::VariantId;

/// An optimiser's budget must cover this many games for each variant of its initial design. A third go to them.
const FEWEST_INITIAL_GAMES: u64 = 30;

impl Plan {
    pub fn from_text(text: &str, catalog: &GameRegistry) -> Result<Self, InputError> {
        Self::load(&PlanSource::of_text("experiment", text), catalog)
    }

    pub fn load(source: &PlanSource, catalog: &GameRegistry) -> Result<Self, InputError> {
        let mut files = Files::new(&source.folder, source.texts.clone(), source.binaries.clone());
        let file = TomlNode::parse(&files.read(&source.file)?)?;
        file.allow_keys("the file", &file_keys())?;
        let overrides = source.overrides.iter().map(Override::parse).collect::<Result<Vec<_>, _>>()?;
        let whole = Sections { file: &file, case: None, overrides: &overrides };
        let named = whole.last("game").ok_or_else(|| {
            let error = file.span.error(tr!(
                "the file does not say which `game` to play",
                "どのゲームを遊ぶか（`game`）がファイルに書かれていません"
            ));
            error.help(tr!(
                "add a line such as `game = \"tavern\"` at the top; `lab games` lists them",
                "先頭に `game = \"tavern\"` のような行を足してください。ゲームの一覧は `lab games` で見られます"
            ))
        })?;
        let game = game_among(named.text("game")?, &mut files, catalog).map_err(|error| error.or_at(&named.span))?;
        let language = whole.read("lang", |node, key| node.choice(key, &Language::CODES))?;
        let mut warnings = Vec::new();
        let title = whole.read("title", TomlNode::text)?.map(str::to_owned);
        let mut japanese = Vec::new();
        for entry in whole.read("japanese", TomlNode::table)?.unwrap_or_default() {
            let english = title.as_ref().filter(|_| entry.key == "title").unwrap_or(&entry.key);
            japanese.push((english.clone(), entry.node.text(&entry.key)?.to_owned()));
        }
        let mut plan = Self {
            title,
            japanese,
            game: game.clone(),
            document: whole.merged(whole.layers()).to_value(),
            cases: Vec::new(),
            variants: Vec::new(),
            questions: Vec::new(),
            report: ReportOptions::new(&whole.section("report"), game.info(), &mut warnings)?,
            warnings,
            card_lists: Vec::new(),
            language: language.map_or(Language::English, |index| Language::ALL[index]),
            programs: IndexSet::new(),
            source: source.clone(),
            training_jobs: Vec::new(),
            known: HashMap::new(),
        };

        let mut compiler = PatchCompiler::new(game, files);
        let cases = whole.named_layers("case", &CASE_KEYS)?;
        if cases.is_empty() {
            plan.add_case(String::new(), whole, &mut compiler)?;
        }
        for (name, case) in &cases {
            plan.add_case(name.clone(), Sections { case: Some(case), ..whole }, &mut compiler)?;
        }
        lint::ensure_variables_used(&plan.cases)?;
        plan.add_training_jobs(&mut compiler.files)?;
        if let Some(node) = whole
            .section("report")
            .get("challenge")
            .filter(|_| plan.report.challenge == Some(true) && !plan.programs.is_empty())
        {
            let error = node.span.error(tr!(
                "a challenger cannot be trained against outside bots, whose games do not repeat",
                "外部ボットのゲームは再現できないため、外部ボットを相手に挑戦者を学習させることはできません"
            ));
            return Err(
                error.help(tr!("seat `learned` beside them instead", "代わりに `learned` を一緒に参加させてください"))
            );
        }
        // Every case repeats what it inherits from the file.
        plan.warnings = plan.warnings.into_iter().collect::<IndexSet<_>>().into_iter().collect();
        plan.card_lists = compiler.card_lists().collect();
        plan.source.texts = compiler.files.texts;
        plan.source.binaries = compiler.files.binaries;
        Ok(plan)
    }

    fn add_case(
        &mut self,
        name: String,
        sections: Sections<'_>,
        compiler: &mut PatchCompiler,
    ) -> Result<(), InputError> {
        let seed = sections.read("seed", |node, key| node.int(key, &(0..=i64::MAX)))?.unwrap_or(0) as u64;
        let base = compiler.stack(&sections.settings(&name)?.iter().collect::<Vec<_>>())?;
        let base = Space::new(&self.game, base, compiler.files.folder.clone())?;
        let mut axes = compile_axes(sections.replaced("sweep"), &base, compiler, &mut self.warnings)?;
        let goal_node = sections.merged(sections.replaced("goal"));
        mark_per_axes(&goal_node, &mut axes)?;
        let space = base.with_axes(axes);
        let search_node = sections.section("search");
        let search = SearchOptions::new(&search_node, &space, &mut self.warnings)?;

        let stream = SeedKey::of(&format!("{seed} sample {name}")).chance();
        let mut initial_design = search.method.optimises().then(|| InitialDesign::new(&space, &stream)).transpose()?;
        let points = match &mut initial_design {
            Some(initial_design) => initial_design.list(&space, &search, &stream)?,
            None => list(&space, &search, stream)?,
        };
        if let (true, Some(node)) = (points.is_empty(), search_node.get("where")) {
            return Err(node
                .span
                .error(tr!("`where` rules out every variant", "`where` の条件を満たす案が1つもありません"))
                .help(tr!("loosen it, or widen the sweep", "条件を緩めるか、[sweep] の範囲を広げてください")));
        }
        let mut variants = try_map(&points, |point| Variant::new(self.cases.len(), &space, point))?;
        drop(points);
        add_baseline(&mut variants, Variant::new(self.cases.len(), &space, &space.as_written())?);
        for unchanged in variants.iter_mut().filter(|variant| variant.changes == 0) {
            unchanged.is_allowed = is_allowed(&space, &search, &unchanged.point);
        }
        let goal = self.goal(&goal_node, &space, &variants)?;
        if space.has_choices() {
            goal.ensure_can_choose(&goal_node, search_node.get("method").filter(|_| search.method != Method::Grid))?;
        }
        variants.par_iter_mut().try_for_each(|variant| variant.read_goal_inputs(&space, &goal))?;

        let robustness = self.robustness(sections, &space, compiler)?;
        if let (true, Some(node)) = (goal.worst_case && robustness.is_empty(), goal_node.get("worst_case")) {
            let error = node.span.error(tr!(
                "`worst_case` has no other tables to compare",
                "`worst_case` で比べるほかの条件がありません"
            ));
            return Err(error.help(tr!("add a [[robustness]] table", "[[robustness]] で条件を足してください")));
        }
        let line_ups = variants.iter().map(|variant| variant.line_ups).max().unwrap_or(1);
        let games = GameCount::new(sections.last("games"), search.max_games, || slowest(&space, &variants), line_ups)?;
        if let (GameCount::Fixed(_), Some(idle)) = (games, search_node.get("max_games")) {
            self.warnings.push(idle.span.warning(&tr!(
                "`max_games` does nothing unless `games` is \"auto\"",
                "`max_games` は、`games` が \"auto\" のときだけ使われます"
            )));
        }
        let counts_cards = goal.is_about_cards() || variants.iter().any(|variant| variant.has_learned);
        let case = Case {
            name,
            seed,
            games,
            space,
            goal,
            search,
            robustness,
            initial_design: initial_design.map(Arc::new),
            counts_cards,
        };
        let info = self.game.info();
        let cards: IndexSet<&str> = case.patches().flat_map(|patch| patch.cards(info)).collect();
        ensure_metric_names_free(info, cards.into_iter())?;
        ensure_enough_games(&case, &variants, sections.last("games").unwrap_or(sections.file), &search_node)?;
        let is_overridden = sections.overrides.iter().any(|layer| layer.get("games").is_some());
        if case.search.method != Method::Grid && is_overridden && games.looks().is_none() {
            let what = if case.initial_design.is_some() {
                tr!("the optimiser", "最適化")
            } else {
                tr!("a race", "レース")
            };
            self.warnings.push(tr!(
                "{what} ignores `games`: use `--set search.budget=N`",
                "{what}では `games` は使われません。`--set search.budget=N` を使ってください"
            ));
        }
        self.warnings.extend(lint::prices_for_fixed_bots(&case));
        self.warnings.extend(lint::repeated_levels(&case.space));

        add_questions(&mut self.questions, &case, &mut variants, VariantId(self.variants.len()));
        self.programs.extend(variants.iter().flat_map(|variant| variant.programs.iter().cloned()));
        self.variants.append(&mut variants);
        self.cases.push(Arc::new(case));
        if self.variants.len() > limits::VARIANTS + self.questions.len() {
            let span = &sections.case.unwrap_or(sections.file).span;
            return Err(span.error(tr!(
                "the cases have over {} variants in all",
                "すべてのケースを合わせた案の数が {} を超えています",
                limits::VARIANTS
            )));
        }
        Ok(())
    }

    /// A goal can name the seats and the agents of any of the `variants`.
    fn goal(&mut self, node: &TomlNode, space: &Space, variants: &[Variant]) -> Result<Goal, InputError> {
        let sizes: IndexSet<usize> = variants.iter().map(|variant| variant.players).collect();
        let sizes: Vec<usize> = sizes.into_iter().collect();
        let mut scope = FigureScope::default();
        variants.iter().for_each(|variant| scope.add_table(variant.players, &variant.agents));
        self.warnings.extend(lint::unseated_agents(space, scope.agents()));
        let info = self.game.info();
        let cards = info.cards(&Settings(space.baseline.rules.clone())).map(Name::from).collect();
        let essential = self.report.essential.iter().map(|name| info.in_own_words(name).into()).collect();
        let columns = KnownColumns::new(info, Figure::all(info, &scope), cards, essential);
        Goal::new(node, space, &columns, &sizes)
    }

    fn robustness(
        &mut self,
        sections: Sections<'_>,
        space: &Space,
        compiler: &mut PatchCompiler,
    ) -> Result<Vec<Robustness>, InputError> {
        let mut tables = Vec::new();
        for (name, layer) in sections.named_layers("robustness", &ROOTS)? {
            let patch = compiler.patch(&layer)?;
            let resolved = space.resolve(&space.as_written(), Some(&patch), Ranges::Checked)?;
            self.programs.extend(resolved.agents.programs());
            let has_learned = resolved.agents.has_learned();
            tables.push(Robustness { name, players: resolved.players as usize, patch, has_learned });
        }
        Ok(tables)
    }
}

/// The pace of the slowest of a few variants, spread over the sweep.
fn slowest(space: &Space, variants: &[Variant]) -> Pace {
    const SAMPLES: usize = 32;
    let sampled = variants.iter().rev().step_by(variants.len().div_ceil(SAMPLES));
    let setups = sampled.filter_map(|variant| Some(space.setup(&space.playable(&variant.point, None).ok()?)));
    setups.map(|setup| space.game.pace(&setup)).fold(Pace::Fast, Pace::max)
}

/// Marks the variant that has the file's own settings, or else adds it last.
fn add_baseline(variants: &mut Vec<Variant>, as_written: Variant) {
    match variants.iter_mut().find(|variant| variant.values == as_written.values) {
        Some(same) => same.baseline = true,
        None => variants.push(Variant { baseline: true, ..as_written }),
    }
}

/// Checks the numbers of games against the number of variants and line-ups.
fn ensure_enough_games(
    case: &Case,
    variants: &[Variant],
    games: &TomlNode,
    search: &TomlNode,
) -> Result<(), InputError> {
    let line_ups = || variants.iter().map(|variant| variant.line_ups);
    let most = case.games.most().max(case.search.confirm_games.unwrap_or(0)) * line_ups().max().unwrap_or(1);
    if most > limits::GAMES as u64 {
        let error = games.span.error(tr!(
            "a variant would play {most} games over its line-ups",
            "すべての組み合わせを合わせると、1つの案が{most}ゲームになります"
        ));
        return Err(error.help(tr!(
            "the limit is {}: lower `games`",
            "上限は{}ゲームです。`games` を減らしてください",
            limits::GAMES
        )));
    }
    let least = line_ups().sum::<u64>() * case.judged_tables().count() as u64;
    let to_open = line_ups().map(|line_ups| FEWEST_INITIAL_GAMES.max(3 * line_ups)).sum::<u64>()
        * case.judged_tables().count() as u64;
    match (case.search.method, search.get("budget")) {
        (Method::Optimize { budget }, Some(node)) if budget < to_open => {
            let error = node.span.error(tr!(
                "a `budget` of {budget} is too small for the optimiser to start with",
                "`budget` が {budget} では少なすぎて、最適化を始められません"
            ));
            Err(error.help(tr!(
                "it opens with {} variants, and needs at least {to_open} games. About {} would serve",
                "最初に{}案を試すため、少なくとも{to_open}ゲームが必要です。目安は{}ゲームです",
                variants.len(),
                to_open * 100
            )))
        }
        (Method::Race { budget }, Some(node)) if budget < least => {
            let error = node.span.error(tr!(
                "a `budget` of {budget} cannot give every variant even one game",
                "`budget` が {budget} では、1ゲームも遊べない案が出ます"
            ));
            Err(error.help(tr!(
                "give it about {} or more, or `sample` fewer variants",
                "目安として {} 以上にするか、`sample` で案を減らしてください",
                least * 1000
            )))
        }
        _ => Ok(()),
    }
}
