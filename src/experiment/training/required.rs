//! Finds the learned players that an experiment needs.
//!
//! A case has one for each table size, each way of training and each of its `trainings`. It knows all the rules that it will meet there.

use std::collections::HashSet;

use indexmap::IndexMap;
use lab_agents::AgentSpec;
use lab_agents::learned::TrainingConfig;
use lab_engine::Settings;
use lab_sim::{SeedKey, Setup};
use lab_text::language::tr;

use super::job::TrainingJob;
use super::player_files::{changed_rules, load_players};
use crate::input::files::Files;
use crate::input::source::InputError;
use crate::plan::Plan;
use crate::trial::{Replicate, Trial, VariantId};

/// Each takes minutes to train.
const MOST_JOBS: usize = 64;
/// Of a larger sweep, a job takes variants at even steps.
const MOST_RULES: usize = 4096;
/// An optimiser may go anywhere, so its players meet this many variants besides its initial design.
const SAMPLED_RULES: usize = 2000;

#[derive(PartialEq, Eq, Hash)]
struct PlayerKey {
    case: usize,
    players: usize,
    config: String,
}

/// A player that must be trained, and where it plays.
struct RequiredPlayer {
    agents: Vec<String>,
    config: TrainingConfig,
    trainings: u32,
    trials: Vec<Trial>,
}

type RequiredPlayers = IndexMap<PlayerKey, RequiredPlayer>;

impl Plan {
    pub(crate) fn add_training_jobs(&mut self, files: &mut Files) -> Result<(), InputError> {
        let mut required = RequiredPlayers::new();
        let mut variants: Vec<VariantId> = (0..self.variants.len()).map(VariantId).collect();
        variants.sort_by_key(|&id| !self.variant(id).baseline);
        for variant in variants {
            let case = self.case_of(variant);
            let has_learned = |table: &Option<usize>| {
                self.variant(variant).has_learned || table.is_some_and(|table| case.robustness[table].has_learned)
            };
            for robustness in case.tables().filter(has_learned) {
                let trial = Trial::searched(variant).at_table(robustness);
                let Ok(setup) = self.setup(trial) else { continue };
                self.require_players(&setup.agents, setup.players, trial, &mut required);
            }
            if required.len() > MOST_JOBS {
                let error = InputError::new(tr!(
                    "this experiment would train more than {MOST_JOBS} players",
                    "この実験では、学習させるプレイヤーが{MOST_JOBS}体を超えます"
                ));
                return Err(error.help(tr!(
                    "one is trained for each case, table size, `games` and `against`. Sweep fewer of those",
                    "ケース、人数、`games`、`against` ごとに1体ずつ学習します。これらの種類を減らしてください"
                )));
            }
        }
        self.add_jobs(required, files)
    }

    fn add_jobs(&mut self, required: RequiredPlayers, files: &mut Files) -> Result<(), InputError> {
        for player in required.into_values() {
            let first = self.job_for(&player)?;
            for replicate in Replicate::all(player.trainings) {
                let mut job = TrainingJob { replicate, seed: replicate.training_seed(first.seed), ..first.clone() };
                job.set_opponents(&self.trained(job.case, job.players(), replicate));
                load_players(&mut job, self.game.info(), files).map_err(|invalid| {
                    let Trial { variant, robustness, .. } = player.trials[0];
                    let case = self.case_of(variant);
                    let patch = robustness.map(|table| &case.robustness[table].patch);
                    case.space.refusal(
                        &self.variant(variant).point,
                        patch,
                        invalid.under(&player.agents[0]).under("agents"),
                    )
                })?;
                self.warnings.extend(changed_rules(&job, self.game.info()));
                self.training_jobs.push(job);
            }
        }
        Ok(())
    }

    /// An opponent comes before the agent that trains against it.
    fn require_players(&self, agents: &[AgentSpec], players: usize, trial: Trial, required: &mut RequiredPlayers) {
        for agent in agents.iter().flat_map(AgentSpec::with_fallbacks) {
            let Some(config) = agent.training() else { continue };
            self.require_players(&config.against, players, trial, required);
            let key = PlayerKey { case: self.variant(trial.variant).case, players, config: config.text() };
            let player = required.entry(key).or_insert(RequiredPlayer {
                agents: Vec::new(),
                config,
                trainings: 1,
                trials: Vec::new(),
            });
            player.trainings = player.trainings.max(agent.trainings());
            if !player.agents.contains(&agent.name) {
                player.agents.push(agent.name);
            }
            player.trials.push(trial);
        }
    }

    fn job_for(&self, player: &RequiredPlayer) -> Result<TrainingJob, InputError> {
        let mut seen = HashSet::new();
        let mut setups: Vec<Setup> = Vec::new();
        // An odd step, so as not to keep to one side of a packed parameter's bits.
        let step = player.trials.len().div_ceil(4 * MOST_RULES) | 1;
        let listed = player.trials.iter().step_by(step).map(|&trial| self.setup(trial));
        for setup in listed.collect::<Result<Vec<_>, _>>()?.into_iter().chain(self.sampled_setups(player.trials[0])?) {
            if seen.insert(xxhash_rust::xxh3::xxh3_64(setup.rules.0.to_string().as_bytes())) {
                setups.push(setup.with_agents(player.config.against.clone()));
            }
        }
        let step = setups.len().div_ceil(MOST_RULES) | 1;
        let first = player.trials[0].variant;
        Ok(TrainingJob {
            agents: player.agents.clone(),
            case: self.variant(first).case,
            replicate: Replicate::FIRST,
            trainings: player.trainings,
            config: player.config.clone(),
            setups: setups.into_iter().step_by(step).collect(),
            seed: self.case_of(first).seed,
            start: None,
            player: None,
        })
    }

    /// More setups like this one, from all over the space of a case that optimises.
    fn sampled_setups(&self, like: Trial) -> Result<Vec<Setup>, InputError> {
        let case = self.case_of(like.variant);
        let Some(initial_design) = &case.initial_design else { return Ok(Vec::new()) };
        let first = self.setup(like)?;
        let baseline = initial_design.at_baseline(&self.variant(like.variant).point);
        let stream = SeedKey::of(&format!("{} roaming {}", case.seed, case.name)).chance();
        let (points, _) = initial_design.spread(&case.space, &case.search, &baseline, SAMPLED_RULES, stream)?;
        let resolved = points.iter().filter_map(|point| case.resolve(point, like.robustness).ok());
        let of_its_size = resolved.filter(|resolved| resolved.players as usize == first.players);
        Ok(of_its_size.map(|resolved| Setup { rules: Settings(resolved.rules), ..first.clone() }).collect())
    }

    /// Adds the jobs that these agents need at these variants' own tables, all of which seat `players`.
    pub(super) fn add_jobs_for(
        &mut self,
        agents: &[AgentSpec],
        players: usize,
        variants: &[VariantId],
    ) -> Result<(), InputError> {
        let mut required = RequiredPlayers::new();
        for &variant in variants {
            self.require_players(agents, players, Trial::searched(variant), &mut required);
        }
        self.add_jobs(
            required,
            &mut Files::new(&self.source.folder, self.source.texts.clone(), self.source.binaries.clone()),
        )
    }
}
