//! Whether the `games.parquet` of an earlier run still holds a run's games. Its figures cannot tell: a score that is
//! multiplied by 10 changes none of them.

use std::fs;

use lab_experiment::Plan;
use lab_output::{Destination, Kept, OutputError, PER_GAME, write_whole};
use lab_report::Report;
use lab_results::Results;
use lab_run::{Evidence, identity_of_games};

/// In the ledger's folder.
const IDENTITY_FILE: &str = "games.id";

/// Which games a run played. It is worked out only where there are rows, old or new.
pub(crate) struct PlayedGames(Option<String>);

impl PlayedGames {
    pub fn new(plan: &Plan, evidence: &Evidence, destination: &Destination) -> Self {
        let has_rows = destination.per_game().exists() || destination.results.path().join(PER_GAME).exists();
        Self(has_rows.then(|| identity_of_games(plan, evidence)))
    }

    /// Puts the run in its folders. Rows of other games move to `previous/`.
    pub fn publish(self, results: &Results, report: &Report, destination: &Destination) -> Result<Kept, OutputError> {
        let path = destination.ledger.join(IDENTITY_FILE);
        let are_the_same = |identity: &String| match fs::read_to_string(&path) {
            Ok(stored) => stored == *identity,
            Err(_) => Results::read(destination.results.path()).is_ok_and(|last| have_the_same_rules(&last, results)),
        };
        let the_same_games = results.manifest.repeatable && self.0.as_ref().is_some_and(are_the_same);
        // So that a kill cannot leave it beside other rows.
        drop(fs::remove_file(&path));
        let kept = destination.publish_run(&results.files(), &report.charts.files, the_same_games)?;
        self.0.map(|identity| write_whole(&path, identity)).transpose()?;
        Ok(kept)
    }
}

/// All that is known of rows whose ledger was deleted, or that an earlier release wrote.
fn have_the_same_rules(Results { manifest: last, .. }: &Results, Results { manifest: next, .. }: &Results) -> bool {
    last.game.version == next.game.version
        && last
            .cases
            .iter()
            .map(|case| case.baseline.get("rules"))
            .eq(next.cases.iter().map(|case| case.baseline.get("rules")))
}
