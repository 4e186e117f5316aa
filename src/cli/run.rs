//! `lab run` and `lab report`.

use std::path::Path;
use std::sync::atomic::Ordering;

use super::args::{ReportArgs, RunArgs};
use super::interrupt::INTERRUPTED;
use super::progress::Meter;
use super::{Failure, note, replay, say, warn};
use crate::experiment::InputError;
use crate::output::{Destination, Folder, OutputError, is_plain_name, plots_for};
use crate::report::{self, Charts};
use crate::run::{Evidence, Ledger, Runner, Status, Stopped};
use crate::sim::Catalog;
use crate::tables::Results;
use crate::words::counted;

pub(super) fn run(args: &RunArgs, catalog: &Catalog) -> Result<(), Failure> {
    let plan = args.experiment.load(catalog)?;
    let stem = || args.experiment.file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let destination = open_destination(&args.out, &args.name.clone().unwrap_or_else(stem))?;
    let ledger = Ledger::open(&destination.ledger, &plan, args.fresh);
    let ledger = ledger.map_err(|cause| OutputError { path: destination.ledger.clone(), cause })?;
    if ledger.damaged > 0 {
        let records = counted(ledger.damaged as u64, "torn or corrupt record");
        warn(&[format!("dropped {records} from {}; those games are played again", ledger.path().display())]);
    }

    let meter = Meter::new(args.quiet);
    let mut runner = Runner {
        plan: &plan,
        ledger: Some(&ledger),
        progress: &meter,
        interrupt: &INTERRUPTED,
        evidence: Evidence::default(),
    };
    let outcome = runner.run();
    meter.finish();
    let files = |results: &Results| {
        results.files().map_err(|cause| OutputError { path: destination.results.path().into(), cause })
    };
    let answers = match outcome {
        Ok(answers) => answers,
        Err(Stopped::Interrupted) => {
            let folder = destination.publish_partial(&files(&Results::new(&plan, &runner.evidence, None))?)?;
            let folder = tidy(&folder);
            return Err(Failure::Interrupted(format!(
                "Interrupted. The tables so far are in {folder}. Run the same command to go on."
            )));
        }
        Err(Stopped::Ledger(cause)) => return Err(OutputError { path: ledger.path().into(), cause }.into()),
        Err(Stopped::Fault { trial, line_up, fault }) => {
            return Err(replay::failure(&args.experiment, &plan, trial, line_up, &fault));
        }
    };

    let results = Results::new(&plan, &std::mem::take(&mut runner.evidence), Some(answers));
    let charts = Charts::draw(&results).map_err(cannot_draw)?;
    destination.publish(&files(&results)?, &charts.files)?;
    ledger.close().map_err(|cause| OutputError { path: destination.ledger.clone(), cause })?;
    tell(&results, &charts, destination.results.path(), destination.plots.path())?;
    let unmet = results.manifest.answers.iter().filter(|answer| answer.status != Status::Met).count();
    if args.strict && unmet > 0 {
        return Err(Failure::RunTime(format!(
            "--strict: the goal is not shown to be met for {}",
            counted(unmet as u64, "question")
        )));
    }
    Ok(())
}

pub(super) fn report(args: &ReportArgs) -> Result<(), Failure> {
    let results = Results::read(&args.dir)?;
    let elsewhere = args.out.as_ref().map(|root| root.join("plots").join(args.dir.file_name().unwrap_or_default()));
    let plots = Folder::open(elsewhere.unwrap_or_else(|| plots_for(&args.dir))).map_err(unwritable)?;
    let charts = Charts::draw(&results).map_err(cannot_draw)?;
    plots.replace(&charts.files)?;
    tell(&results, &charts, &args.dir, plots.path())
}

fn unwritable(error: OutputError) -> InputError {
    InputError::new(error.to_string()).help("choose a folder that you can write to, with --out")
}

pub(super) fn open_destination(root: &Path, name: &str) -> Result<Destination, Failure> {
    if !is_plain_name(name) {
        let error = InputError::new(format!("`{name}` cannot be the name of a run"));
        return Err(error.help("give --name a plain folder name, and use --out to choose where it goes").into());
    }
    let mut told = false;
    let keep_waiting = || {
        if !std::mem::replace(&mut told, true) {
            note(&format!(
                "Another run is using results/{name}. Waiting for it to finish; --name gives this one its own folder."
            ));
        }
        !INTERRUPTED.load(Ordering::Relaxed)
    };
    Destination::open(root, name, keep_waiting)
        .map_err(unwritable)?
        .ok_or(Failure::Interrupted("Interrupted.".to_owned()))
}

pub(super) fn cannot_draw(error: std::io::Error) -> Failure {
    Failure::RunTime(format!("cannot draw the charts: {error}"))
}

fn tidy(path: &Path) -> String {
    path.strip_prefix(".").unwrap_or(path).display().to_string()
}

fn tell(results: &Results, charts: &Charts, tables: &Path, plots: &Path) -> Result<(), Failure> {
    warn(report::warnings(results).iter().chain(&charts.warnings));
    say(&format!("{}\n{}", report::answer(results), places(charts, tables, plots)))
}

/// Where the charts and tables are.
pub(super) fn places(charts: &Charts, tables: &Path, plots: &Path) -> String {
    let pictures: Vec<&str> =
        charts.files.iter().map(|file| file.name.as_str()).filter(|name| name.ends_with(".png")).collect();
    let listed =
        if (1..=6).contains(&pictures.len()) { pictures.join(", ") } else { counted(pictures.len() as u64, "chart") };
    format!("Charts: {} ({listed})\nTables: {}", tidy(plots), tidy(tables))
}
