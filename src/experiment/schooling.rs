//! Finds the learned players that an experiment needs.
//!
//! A case has one for each table size and each way of training. It knows all the rules that it will meet there.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;

use super::files::{Bytes, Files};
use super::lesson::TrainingJob;
use super::plan::Plan;
use super::player_files::{changed_rules, stored_name, stored_player};
use super::source::InputError;
use super::trial::VariantId;
use lab_agents::AgentSpec;
use lab_agents::learned::Player;
use lab_agents::learned::TrainingConfig;
use lab_agents::registry::LEARNED;
use lab_engine::{Settings, suggest};
use lab_sim::{SeedKey, Setup};
use lab_text::language::tr;

/// Each takes minutes to train.
const MOST_LESSONS: usize = 64;
/// Of a larger sweep, a lesson takes variants at even steps.
const MOST_RULES: usize = 4096;
/// An optimiser may go anywhere, so its players meet this many variants besides those that it opens with.
const ROAMING_RULES: usize = 2000;

/// A variant at one of its tables.
#[derive(Clone, Copy)]
struct VariantAtTable {
    variant: VariantId,
    robustness: Option<usize>,
}

#[derive(PartialEq, Eq, Hash)]
struct LessonKey {
    case: usize,
    players: usize,
    schooling: String,
}

/// Where a player is needed.
struct Need {
    agents: Vec<String>,
    schooling: TrainingConfig,
    tables: Vec<VariantAtTable>,
}

type Needs = IndexMap<LessonKey, Need>;

impl Plan {
    pub(crate) fn add_lessons(&mut self, files: &mut Files) -> Result<(), InputError> {
        let mut needs = Needs::new();
        let mut variants: Vec<VariantId> = (0..self.variants.len()).map(VariantId).collect();
        variants.sort_by_key(|&id| !self.variant(id).baseline);
        for variant in variants {
            let case = self.case_of(variant);
            let has_learned = |table: &Option<usize>| {
                self.variant(variant).has_learned || table.is_some_and(|table| case.robustness[table].has_learned)
            };
            for robustness in case.tables().filter(has_learned) {
                let Ok(setup) = self.setup(variant, robustness) else { continue };
                self.add_needs(&setup.agents, setup.players, VariantAtTable { variant, robustness }, &mut needs);
            }
            if needs.len() > MOST_LESSONS {
                let error = InputError::new(tr!(
                    "this experiment would train more than {MOST_LESSONS} players",
                    "この実験では、学習させるプレイヤーが{MOST_LESSONS}体を超えます"
                ));
                return Err(error.help(tr!(
                    "one is trained for each case, table size, `games` and `against`. Sweep fewer of those",
                    "ケース、人数、`games`、`against` ごとに1体ずつ学習します。これらの種類を減らしてください"
                )));
            }
        }
        self.meet(needs, files)
    }

    fn meet(&mut self, needs: Needs, files: &mut Files) -> Result<(), InputError> {
        for need in needs.into_values() {
            let mut lesson = self.lesson_for(&need)?;
            lesson.player = stored_player(&lesson, self.game.info(), files).map_err(|invalid| {
                let VariantAtTable { variant, robustness } = need.tables[0];
                let case = self.case_of(variant);
                let patch = robustness.map(|table| &case.robustness[table].patch);
                case.space.refusal(&self.variant(variant).point, patch, invalid.under(&need.agents[0]).under("agents"))
            })?;
            self.warnings.extend(changed_rules(&lesson, self.game.info()));
            self.lessons.push(lesson);
        }
        Ok(())
    }

    /// An opponent's need comes before that of the agent that trains against it.
    fn add_needs(&self, agents: &[AgentSpec], players: usize, table: VariantAtTable, needs: &mut Needs) {
        for agent in agents.iter().flat_map(AgentSpec::with_fallbacks) {
            let Some(schooling) = agent.training() else { continue };
            self.add_needs(&schooling.against, players, table, needs);
            let key = LessonKey { case: self.variant(table.variant).case, players, schooling: schooling.text() };
            let need = needs.entry(key).or_insert(Need { agents: Vec::new(), schooling, tables: Vec::new() });
            if !need.agents.contains(&agent.name) {
                need.agents.push(agent.name);
            }
            need.tables.push(table);
        }
    }

    fn lesson_for(&self, need: &Need) -> Result<TrainingJob, InputError> {
        let mut seen = HashSet::new();
        let mut setups: Vec<Setup> = Vec::new();
        // An odd step, so as not to keep to one side of a packed parameter's bits.
        let step = need.tables.len().div_ceil(4 * MOST_RULES) | 1;
        let listed = need.tables.iter().step_by(step).map(|table| self.setup(table.variant, table.robustness));
        for setup in listed.collect::<Result<Vec<_>, _>>()?.into_iter().chain(self.roaming(need.tables[0])?) {
            if seen.insert(xxhash_rust::xxh3::xxh3_64(setup.rules.0.to_string().as_bytes())) {
                setups.push(setup.with_agents(need.schooling.against.clone()));
            }
        }
        let step = setups.len().div_ceil(MOST_RULES) | 1;
        let first = need.tables[0].variant;
        Ok(TrainingJob {
            agents: need.agents.clone(),
            case: self.variant(first).case,
            schooling: need.schooling.clone(),
            setups: setups.into_iter().step_by(step).collect(),
            seed: self.case_of(first).seed,
            player: None,
        })
    }

    /// More setups like this one, from all over the space of a case that optimises.
    fn roaming(&self, like: VariantAtTable) -> Result<Vec<Setup>, InputError> {
        let case = self.case_of(like.variant);
        let Some(opening) = &case.opening else { return Ok(Vec::new()) };
        let first = self.setup(like.variant, like.robustness)?;
        let home = opening.at_home(&self.variant(like.variant).point);
        let stream = SeedKey::of(&format!("{} roaming {}", case.seed, case.name)).chance();
        let (points, _) = opening.spread(&case.space, &case.search, &home, ROAMING_RULES, stream)?;
        let resolved = points.iter().filter_map(|point| case.resolve(point, like.robustness).ok());
        let of_its_size = resolved.filter(|resolved| resolved.players as usize == first.players);
        Ok(of_its_size.map(|resolved| Setup { rules: Settings(resolved.rules), ..first.clone() }).collect())
    }

    fn add_unseated(&mut self) -> Result<(), InputError> {
        let case = self.cases[0].clone();
        let info = case.space.game.info();
        let baseline = &case.space.baseline;
        let mut unseated: Vec<AgentSpec> = baseline.cast.everyone().collect();
        if unseated.iter().all(|agent| agent.name != LEARNED.name) {
            unseated.push(self.game.agent(LEARNED.name));
        }
        unseated.retain(|agent| {
            agent.training().is_some() && self.lessons.iter().all(|lesson| !lesson.agents.contains(&agent.name))
        });
        let players = baseline.players as usize;
        let mut variants: Vec<VariantId> = (0..self.variants.len()).map(VariantId).collect();
        variants.retain(|&id| self.variant(id).case == 0 && self.variant(id).players == players);
        variants.sort_by_key(|&id| !self.variant(id).baseline);
        let mut needs = Needs::new();
        for variant in variants {
            self.add_needs(&unseated, players, VariantAtTable { variant, robustness: None }, &mut needs);
        }
        self.meet(needs, &mut Files::new(&self.recipe.folder, self.recipe.texts.clone(), self.recipe.binaries.clone()))
    }

    /// For the report: at one variant, against the agents of `setup`, or against itself if that has none. It is as
    /// long as the agent `learned` would train for.
    pub fn lesson_for_report(&self, name: &str, variant: VariantId, setup: Setup) -> TrainingJob {
        let case = self.case_of(variant);
        let declared = case.space.baseline.cast.everyone().find(|agent| agent.name == LEARNED.name);
        let games = declared.and_then(|agent| agent.training()?.games);
        TrainingJob {
            agents: vec![name.to_owned()],
            case: self.variant(variant).case,
            schooling: TrainingConfig { games, against: setup.agents.clone(), file: None },
            setups: vec![setup],
            seed: case.seed,
            player: None,
        }
    }

    /// Seats a player that has just been trained. It goes into the recipe too, and so to shards, tasks and logs.
    pub fn enrol(&mut self, index: usize, player: Arc<Player>) {
        let name = stored_name(&self.lessons[index], self.game.info());
        self.recipe.binaries.insert(name, Bytes(player.bytes.clone()));
        self.lessons[index].player = Some(player);
        for later in index + 1..self.lessons.len() {
            let trained = self.trained(self.lessons[later].case, self.lessons[later].players());
            self.lessons[later].setups.iter_mut().for_each(|setup| setup.trained = trained.clone());
        }
    }

    /// Gives every learned agent that has yet to be trained a player that moves at random, for checks.
    pub fn with_stand_ins(&self) -> Self {
        let mut plan = self.clone();
        for lesson in &mut plan.lessons {
            lesson.player.get_or_insert_with(|| Arc::new(Player::untrained()));
        }
        plan
    }

    /// The first lesson of the agent with this name, or of the only learned agent. One that is not seated gets a
    /// lesson in the first case.
    pub fn lesson_of(&mut self, agent: Option<&str>) -> Result<usize, InputError> {
        let is_seated = self.lessons.iter().flat_map(|lesson| &lesson.agents).any(|name| name == LEARNED.name);
        self.add_unseated()?;
        let mut names: Vec<&str> = self.lessons.iter().flat_map(|lesson| &lesson.agents).map(String::as_str).collect();
        names.sort_unstable();
        names.dedup();
        if agent.is_none() && names.len() > 1 && !is_seated {
            names.retain(|&name| name != LEARNED.name);
        }
        let wanted = match (agent, &names[..]) {
            (Some(name), _) | (None, &[name]) => name,
            (None, _) => {
                return Err(InputError::new(tr!(
                    "say which agent to train, with --agent",
                    "どのエージェントを学習させるかを --agent で指定してください"
                ))
                .help(suggest("", names)));
            }
        };
        self.lessons.iter().position(|lesson| lesson.agents.iter().any(|name| name == wanted)).ok_or_else(|| {
            InputError::new(tr!("`{wanted}` is not a learned agent", "`{wanted}` は学習するエージェントではありません"))
                .help(tr!(
                    "give it `kind = \"learned\"`. Otherwise, {}",
                    "`kind = \"learned\"` を指定してください。名前が違う場合は、{}",
                    suggest(wanted, names)
                ))
        })
    }
}
