//! The library, as another crate sees it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use lab::{Catalog, ErrorKind, Findings, Loader, Progress, RunOptions, TableName};

use crate::support::Lab;

const EXPERIMENT: &str = "game = 'flip7'\nplayers = 2\ngames = 300\nreport.games = 50\nsweep.rules.target = [30, 60]";

#[derive(Default)]
struct Played(AtomicU64);

impl Progress for Played {
    fn played(&self, games: u64) {
        self.0.fetch_add(games, Ordering::Relaxed);
    }
}

#[test]
fn the_library_gives_the_programs_answer_frames_and_files() {
    let program = Lab::new(EXPERIMENT);
    let printed = program.run(&[]).out;
    let catalog = Catalog::built_in();
    let findings = Loader::new(&catalog).text(EXPERIMENT).unwrap().run().unwrap();
    assert!(printed.starts_with(&findings.answer()) && findings.answer().contains("Recommended"), "{printed}");
    let stored = Findings::read(program.path("results/x")).unwrap();
    assert_eq!(findings.conclusions(), stored.conclusions());
    for table in [TableName::Summary, TableName::Seats, TableName::Design] {
        assert!(findings.frame(table).unwrap().equals_missing(stored.frame(table).unwrap()));
    }
    assert!(findings.frame(TableName::Forfeits).is_none());

    let library = Lab::new(EXPERIMENT);
    let experiment = Loader::new(&catalog).file(library.path("x.toml")).unwrap();
    let games_played = || {
        let played = Played::default();
        experiment.clone().run_with(&RunOptions::default().saved_in(library.path(""), "x").progress(&played)).unwrap();
        played.0.into_inner()
    };
    assert_eq!([games_played(), games_played()], [6 * 300, 0]);
    assert_eq!(library.read("results/x/summary.csv"), program.read("results/x/summary.csv"));
}

#[test]
fn the_library_refuses_and_stops_as_the_program_does() {
    let catalog = Catalog::built_in();
    let refusal = |loader: Loader<'_>, text: &str| loader.text(text).err().unwrap();
    let misspelt = refusal(Loader::new(&catalog).set("rules.targt=5"), EXPERIMENT);
    assert_eq!(misspelt.kind(), ErrorKind::Input);
    assert!(misspelt.to_string().contains("did you mean `target`?"), "{misspelt}");
    let with_bot = "game = 'flip7'\ntable.agents = ['process']\nagents.process.command = ['./bot']";
    assert!(refusal(Loader::new(&catalog), with_bot).to_string().contains("would start"));

    let raised = AtomicBool::new(true);
    let stopped = Loader::new(&catalog).text(EXPERIMENT).unwrap().run_with(&RunOptions::default().interrupt(&raised));
    assert_eq!(stopped.err().unwrap().kind(), ErrorKind::Interrupted);
}
