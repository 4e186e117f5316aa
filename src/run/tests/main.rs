use lab_results::{EstimateColumn, schema};
use std::sync::atomic::AtomicBool;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use lab_experiment::Plan;
use lab_results::{Results, TableName};
use lab_run::{Evidence, Ledger, Runner};

/// The games and the first seat's win rate of a run in this folder.
fn run(folder: &std::path::Path) -> (u64, Option<f64>) {
    let mut plan =
        Plan::from_text("game = 'flip7'\nplayers = 2\ngames = 20\nrules.target = 20", &lab_games::built_in()).unwrap();
    let (ledger, interrupt) = (Ledger::open(folder, &plan, false).unwrap(), AtomicBool::new(false));
    let runner = Runner { ledger: Some(&ledger), ..Runner::new(&(), &interrupt) };
    let mut evidence = Evidence::default();
    let answers = lab_search::answer_questions(&mut plan, &runner, &mut evidence).unwrap();
    let results = Results::new(&plan, &evidence, Some(answers), &[], Vec::new());
    results
        .row(TableName::Summary, 0)
        .map(|row| (row.get(schema::GAMES), row.point_estimate(&EstimateColumn::named("seat1_win_rate"))))
        .unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 600, failure_persistence: None, ..ProptestConfig::default() })]

    /// With its checksum made good again, an edit may change the figures. Without, it may not.
    #[test]
    fn no_ledger_panics(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0usize..12, "[0-9]{0,19}|-1|[\\[\\]{}, \n\"あ]{1,3}"), 1..4),
        checksummed: bool,
    ) {
        let folder = tempfile::tempdir().unwrap();
        let (sound, path) = (run(folder.path()), folder.path().join("tallies-v2.log"));
        let line = std::fs::read(&path).unwrap();
        let (checksum, mut body) = (&line[..9], line[9..line.len() - 1].to_vec());
        for (at, length, text) in edits {
            let at = at.index(body.len());
            let digits = body[at..].iter().take(length).take_while(|byte| byte.is_ascii_digit()).count();
            body.splice(at..at + digits, text.bytes());
        }
        let mended = format!("{:08x} ", crc32fast::hash(&body));
        std::fs::write(&path, [if checksummed { mended.as_bytes() } else { checksum }, &body, b"\n"].concat()).unwrap();
        let after = run(folder.path());
        prop_assert!(after == sound || (checksummed && after.0 == sound.0));
    }
}
