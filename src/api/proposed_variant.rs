//! Finds a variant that a run proposed. Its number means nothing until the search has been made again.

use lab_experiment::InputError;
use lab_output::Destination;
use lab_run::{Evidence, Ledger, Runner};
use lab_search::{answer_questions, may_be_proposed};
use lab_text::language::tr;

use super::error::Error;
use super::experiment::Experiment;
use super::folders::{RunLocation, failed_at};
use super::options::RunOptions;
use super::replay::failure;
use super::train::{Trainings, train};

impl Experiment {
    /// The same, with `variant` if a run would propose it. It reuses the games of the run at `location`, and writes nothing there.
    #[doc(hidden)]
    pub fn with_proposed_variant(
        mut self,
        variant: usize,
        location: &RunLocation,
        options: &RunOptions<'_>,
    ) -> Result<Self, Error> {
        let plan = &mut self.plan;
        if !may_be_proposed(plan, variant) {
            return Ok(self);
        }
        if !plan.programs.is_empty() {
            let error = InputError::new(tr!(
                "variant {variant} cannot be found again, because a search with outside bots does not repeat",
                "外部ボットを使った探索は再現できないため、案{variant}を特定できません"
            ));
            let help = tr!(
                "paste its changes into the experiment, and leave out --variant",
                "その変更を実験ファイルに貼り付け、--variant を外してください"
            );
            return Err(error.help(help).into());
        }
        train(plan, Trainings::All, Some(location), options)?;
        options.progress.note(&tr!(
            "Retracing the search to find variant {variant}.",
            "案{variant}を特定するため、探索をたどり直しています。"
        ));
        let scratch = tempfile::tempdir().map_err(failed_at(&std::env::temp_dir()))?;
        let ledger = Ledger::open(scratch.path(), plan, false).map_err(failed_at(scratch.path()))?;
        // What cannot be read is played again.
        drop(ledger.import(&Destination::ledger_of(&location.root, &location.name), plan));
        let searched =
            answer_questions(plan, &Runner { ledger: Some(&ledger), ..options.runner() }, &mut Evidence::default());
        options.progress.end();
        match searched {
            // A game that stopped the search may be the very one that is wanted.
            Err(stopped) if variant >= plan.variants.len() => Err(failure(plan, stopped)),
            _ => Ok(self),
        }
    }
}
