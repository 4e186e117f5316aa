//! A validated experiment: its spaces, the variants taken from them so far, and the questions to answer.

pub(crate) mod case;
pub(crate) mod edge;
pub(crate) mod game;
pub(crate) mod game_count;
mod lint;
mod load;
pub(crate) mod question;
pub(crate) mod report_options;
pub(crate) mod variant;

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexSet;
use lab_agents::learned::TrainedPlayers;
use lab_engine::Value;
use lab_sim::{Entry, Series, Setup};
use lab_text::language::{Language, tr};

use self::case::Case;
use self::question::{Question, QuestionKey};
use self::report_options::ReportOptions;
use self::variant::Variant;
use crate::cards::list::CardList;
use crate::input::plan_source::{Override, PlanSource};
use crate::input::source::InputError;
use crate::limits;
use crate::sweep::point::Point;
use crate::training::job::TrainingJob;
use crate::trial::{QuestionId, Replicate, Trial, VariantId};

#[derive(Clone)]
pub struct Plan {
    pub title: Option<String>,
    /// For its title, and the names of its cases and tables, by their English.
    pub japanese: Vec<(String, String)>,
    pub game: Entry,
    /// The file with its overrides applied.
    pub document: Value,
    pub cases: Vec<Arc<Case>>,
    /// Those that the sweeps list, then any that a search has [proposed](Plan::propose).
    pub variants: Vec<Variant>,
    pub questions: Vec<Question>,
    pub warnings: Vec<String>,
    /// Each one that was read, once.
    pub card_lists: Vec<Arc<CardList>>,
    pub language: Language,
    pub report: ReportOptions,
    /// The command of every outside bot that it can start. With any, its games cannot be repeated.
    pub programs: IndexSet<Vec<String>>,
    /// All that it was loaded from.
    pub source: PlanSource,
    /// Where its learned players come from. One that trains against another comes after it.
    pub training_jobs: Vec<TrainingJob>,
    /// A question's variants by [`Variant::identity`]. It is made when the question is first proposed to.
    pub(crate) known: HashMap<QuestionId, HashMap<String, VariantId>>,
}

/// Why a proposed point cannot be a variant.
#[derive(Debug, thiserror::Error)]
pub enum ProposalError {
    #[error("{}", tr!("it lies outside the sweep", "[sweep] の範囲外です"))]
    Outside,
    #[error("{}", tr!("`where` rules it out", "`where` の条件を満たしません"))]
    RuledOut,
    #[error("{}", tr!(
        "it has another table size or other `per` values than its question",
        "人数か `per` の値が、その問いのものと違います"
    ))]
    OtherQuestion,
    #[error("{0}")]
    Unplayable(#[from] InputError),
}

impl Plan {
    /// The most games that a variant plays in one stage.
    pub const MAX_GAMES: u64 = limits::GAMES as u64;

    /// The arguments that name this very experiment on a command line.
    pub fn arguments(&self) -> Vec<String> {
        let sets = self.source.overrides.iter().flat_map(Override::arguments);
        let exec = (!self.programs.is_empty()).then(|| "--allow-exec".to_owned());
        [self.source.named.clone()].into_iter().chain(sets).chain(exec).collect()
    }

    pub fn is_of_a_script(&self) -> bool {
        self.game.info().name.ends_with(lab_script::EXTENSION)
    }

    pub fn variant(&self, id: VariantId) -> &Variant {
        &self.variants[id.0]
    }

    pub fn question(&self, id: QuestionId) -> &Question {
        &self.questions[id.0]
    }

    pub fn question_ids(&self) -> impl Iterator<Item = QuestionId> + use<> {
        (0..self.questions.len()).map(QuestionId)
    }

    pub fn case_of(&self, id: VariantId) -> &Case {
        &self.cases[self.variant(id).case]
    }

    /// The question's variant with the settings of `point`, which is added if there is none yet.
    pub fn propose(&mut self, id: QuestionId, point: &Point) -> Result<VariantId, ProposalError> {
        let question = self.questions.get(id.0).ok_or(ProposalError::Outside)?;
        let case = &self.cases[question.case];
        if !case.space.contains(point) {
            return Err(ProposalError::Outside);
        }
        // The baseline is played whatever `where` says of it.
        let is_baseline = question.baseline.is_some_and(|baseline| self.variants[baseline.0].point == *point);
        if !is_baseline && !case.search.allows(&case.space, point)? {
            return Err(ProposalError::RuledOut);
        }
        let mut variant = Variant::new(question.case, &case.space, point)?;
        let identity = variant.identity(&case.space);
        let known = self.known.entry(id).or_insert_with(|| {
            question.variants.iter().rev().map(|&id| (self.variants[id.0].identity(&case.space), id)).collect()
        });
        if let Some(&same) = known.get(&identity) {
            return Ok(same);
        }
        if QuestionKey::of(&variant, case) != QuestionKey::of(&self.variants[question.variants[0].0], case) {
            return Err(ProposalError::OtherQuestion);
        }
        ensure_listed(variant.programs.iter().cloned(), &self.programs)?;
        variant.read_goal_inputs(&case.space, &case.goal)?;
        variant.question = id;

        let added = VariantId(self.variants.len());
        known.insert(identity, added);
        self.variants.push(variant);
        self.questions[id.0].variants.push(added);
        Ok(added)
    }

    /// The setup of a trial, with its replicate's players, or why its robustness table cannot apply to its variant.
    pub fn setup(&self, trial: Trial) -> Result<Setup, InputError> {
        let variant = self.variant(trial.variant);
        let case = self.case_of(trial.variant);
        let resolved = case.resolve(&variant.point, trial.robustness)?;
        if trial.robustness.is_some() {
            ensure_listed(resolved.agents.programs(), &self.programs)?;
        }
        let setup = case.space.setup(&resolved);
        let trained = self.trained(variant.case, setup.players, trial.replicate);
        Ok(Setup { trained, counts_cards: case.counts_cards, ..setup })
    }

    /// A replicate's players so far, of a case's tables of this size.
    pub(crate) fn trained(&self, case: usize, players: usize, replicate: Replicate) -> TrainedPlayers {
        let jobs = self.training_jobs.iter();
        let own = jobs.filter(|job| job.case == case && job.players() == players && job.plays_in(replicate));
        TrainedPlayers(own.filter_map(|job| Some((job.config.clone(), job.player.clone()?))).collect())
    }

    /// How many replicates share a trial's games.
    pub fn trainings(&self, trial: Trial) -> u32 {
        if self.training_jobs.is_empty() { 1 } else { self.setup(trial).map_or(1, |setup| setup.trainings()) }
    }

    pub fn has_several_trainings(&self) -> bool {
        self.training_jobs.iter().any(|job| job.trainings > 1)
    }

    /// The names of the agents in `setup`, which is the trial's. Variants share theirs where they can.
    pub fn agents_of(&self, trial: Trial, setup: &Setup) -> Arc<[String]> {
        match trial.robustness {
            None => self.variant(trial.variant).agents.clone(),
            Some(_) => setup.agents.iter().map(|agent| agent.name.clone()).collect(),
        }
    }

    /// The series of a trial, one for each line-up.
    ///
    /// Their seeds follow from what is being asked, never from its place in the sweep.
    pub fn series(&self, trial: Trial) -> Result<Vec<Series>, InputError> {
        let case = self.case_of(trial.variant);
        let setup = Arc::new(self.setup(trial)?);
        let table = trial.robustness.map_or("", |index| &case.robustness[index].name);
        let names = Value::list([trial.stage.name(), &case.name, table]);
        let variant = self.variant(trial.variant).identity(&case.space);
        let key = trial.replicate.seed_key(&format!("{} {names} {variant}", case.seed));
        let series = |(index, line_up)| Series { setup: setup.clone(), line_up, key: key.child(index) };
        Ok((0..).zip(setup.line_ups()).map(series).collect())
    }
}

/// The user has allowed only the programs that were `listed` before the run.
fn ensure_listed(
    mut wanted: impl Iterator<Item = Vec<String>>,
    listed: &IndexSet<Vec<String>>,
) -> Result<(), InputError> {
    if wanted.all(|program| listed.contains(&program)) {
        return Ok(());
    }
    Err(InputError::new(tr!(
        "with this variant, it would start a program that was not listed",
        "この案では、一覧になかったプログラムを起動することになります"
    )))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use lab_agents::learned::TrainedPlayer;
    use lab_sim::SeedKey;

    use super::*;

    #[test]
    fn replicates_play_different_games_and_the_first_has_the_released_seeds() {
        let plan = Plan::from_text("game = 'flip7'\nseed = 7", &lab_games::built_in()).unwrap();
        let series = |replicate| plan.series(Trial::searched(VariantId(0)).in_replicate(replicate)).unwrap().remove(0);
        let play = |replicate| plan.game.play(&series(replicate), 0..20, &AtomicBool::new(false)).unwrap();
        assert_eq!(series(Replicate::FIRST).key, SeedKey::of(r#"7 ["search", "", ""] {  }"#).child(0));
        assert_ne!(play(Replicate::FIRST), play(Replicate(1)));
    }

    #[test]
    fn a_replicate_seats_players_of_its_own() {
        let mut plan = Plan::from_text("game = 'flip7'\ntable.agents = ['learned']", &lab_games::built_in()).unwrap();
        let [first, second, _] = &plan.training_jobs[..] else { panic!("each replicate should have one job") };
        assert_ne!(first.seed, second.seed);
        assert_ne!(first.identity(plan.game.info()), second.identity(plan.game.info()));

        plan.set_player(1, Arc::new(TrainedPlayer::untrained()));
        let setup = |replicate| plan.setup(Trial::searched(VariantId(0)).in_replicate(replicate)).unwrap();
        assert_eq!([Replicate::FIRST, Replicate(1)].map(|replicate| setup(replicate).trained.0.len()), [0, 1]);
    }

    #[test]
    fn a_card_list_is_read_once_and_every_variant_shares_it() {
        let mut source = PlanSource::of_text(
            "x.toml",
            "game = 'tavern'\nrules.customers = 'deck.csv'\nsweep.rules.bonus = { from = 0, to = 199 }\n\
             [[case]]\n[[case]]\nrules.customers = 'deck.csv'",
        );
        source.texts.insert("deck.csv".to_owned(), "name,order,points,copies\nstew,meat,1,20".into());
        let plan = Plan::load(&source, &lab_games::built_in()).unwrap();
        let deck = |variant| match plan.setup(Trial::searched(VariantId(variant))).unwrap().rules.0.get("customers") {
            Some(Value::Table(cards)) => cards.clone(),
            other => panic!("{other:?} is no deck"),
        };
        assert!(plan.variants.len() == 400 && deck(0).contains_key("stew"));
        assert!((1..400).all(|variant| Arc::ptr_eq(&deck(0), &deck(variant))));
    }
}
