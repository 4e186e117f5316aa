//! Training jobs that no table of the experiment needs, for `lab train` and the report.

use lab_agents::AgentSpec;
use lab_agents::learned::TrainingConfig;
use lab_agents::registry::LEARNED;
use lab_engine::suggest;
use lab_sim::Setup;
use lab_text::language::tr;

use super::job::TrainingJob;
use crate::input::source::InputError;
use crate::plan::Plan;
use crate::trial::{Replicate, VariantId};

impl Plan {
    /// For the report: at one variant, against the agents of `setup`, or against itself if that has none. It is as
    /// long as the agent `learned` would train for.
    pub fn training_job_for_report(&self, name: &str, variant: VariantId, setup: Setup) -> TrainingJob {
        let case = self.case_of(variant);
        let declared = case.space.baseline.agents.everyone().find(|agent| agent.name == LEARNED.name);
        let games = declared.and_then(|agent| agent.training()?.games);
        TrainingJob {
            agents: vec![name.to_owned()],
            case: self.variant(variant).case,
            replicate: Replicate::FIRST,
            trainings: 1,
            config: TrainingConfig { games, against: setup.agents.clone(), file: None, from: None },
            setups: vec![setup],
            seed: case.seed,
            start: None,
            player: None,
        }
    }

    /// The first job of the agent with this name, or of the only learned agent. One that is not seated gets a
    /// job in the first case.
    pub fn training_job_of(&mut self, agent: Option<&str>) -> Result<usize, InputError> {
        let is_seated = self.training_jobs.iter().flat_map(|job| &job.agents).any(|name| name == LEARNED.name);
        self.add_unseated()?;
        let mut names: Vec<&str> = self.training_jobs.iter().flat_map(|job| &job.agents).map(String::as_str).collect();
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
        self.training_jobs.iter().position(|job| job.agents.iter().any(|name| name == wanted)).ok_or_else(|| {
            InputError::new(tr!("`{wanted}` is not a learned agent", "`{wanted}` は学習するエージェントではありません"))
                .help(tr!(
                    "give it `kind = \"learned\"`. Otherwise, {}",
                    "`kind = \"learned\"` を指定してください。名前が違う場合は、{}",
                    suggest(wanted, names)
                ))
        })
    }

    fn add_unseated(&mut self) -> Result<(), InputError> {
        let case = self.cases[0].clone();
        let baseline = &case.space.baseline;
        let mut unseated: Vec<AgentSpec> = baseline.agents.everyone().collect();
        if unseated.iter().all(|agent| agent.name != LEARNED.name) {
            unseated.push(self.game.agent(LEARNED.name));
        }
        unseated.retain(|agent| {
            agent.training().is_some() && self.training_jobs.iter().all(|job| !job.agents.contains(&agent.name))
        });
        let players = baseline.players as usize;
        let mut variants: Vec<VariantId> = (0..self.variants.len()).map(VariantId).collect();
        variants.retain(|&id| self.variant(id).case == 0 && self.variant(id).players == players);
        variants.sort_by_key(|&id| !self.variant(id).baseline);
        self.add_jobs_for(&unseated, players, &variants)
    }
}
