//! `lab run`.

use std::path::Path;
use std::sync::atomic::Ordering;

use super::args::{Presentation, RunArgs};
use super::interrupt::INTERRUPTED;
use super::kept::tell_kept;
use super::progress::Meter;
use super::report::{cannot_draw, tell, tidy, unwritable};
use super::{Failure, note, replay, say, shard, warn};
use crate::cluster::Slurm;
use crate::experiment::{InputError, Method, Plan};
use crate::output::{Destination, OutputError, is_plain_name};
use crate::report::Report;
use crate::run::{Cluster, Ledger, RowSink, Runner, Stopped};
use crate::sim::Catalog;
use crate::study::study;
use crate::tables::{PerGame, Results, Status};
use crate::words::counted;

pub(super) fn run(args: &RunArgs, catalog: &Catalog) -> Result<(), Failure> {
    let plan = args.experiment.load(catalog)?;
    let stem = || args.experiment.file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let (root, name) = (&args.presentation.out, args.presentation.name.clone().unwrap_or_else(stem));
    if let Some(share) = args.shard {
        if plan.cases.iter().any(|case| case.search.method != Method::Grid) {
            let error =
                InputError::new("a race cannot be sharded by hand: each heat depends on all the games of the last");
            return Err(error.help("use `--on slurm --shards N`, or `--set search.method=grid`").into());
        }
        return shard::play(&plan, share, root, plain(&name)?, args);
    }
    let slurm = args.shards.map(|tasks| Slurm::new(&Destination::ledger_of(root, &name), tasks, &args.sbatch, note));
    let slurm = slurm.transpose().map_err(Failure::RunTime)?;
    if let Some(slurm) = slurm.as_ref().filter(|_| args.dry_run) {
        return say(&slurm.preview(&plan));
    }
    let destination = open_destination(root, &name)?;
    let ledger = open_ledger(&destination.ledger, &plan, args.fresh)?;
    if let Some(slurm) = &slurm {
        slurm.collect_leftovers(&plan, (!args.fresh).then_some(&ledger));
    }
    let means = Means { cluster: slurm.as_ref().map(|slurm| slurm as &dyn Cluster), per_game: args.per_game };
    complete(&plan, &destination, ledger, means, &args.presentation)
}

#[derive(Default)]
pub(super) struct Means<'a> {
    cluster: Option<&'a dyn Cluster>,
    per_game: bool,
}

/// Plays whatever the ledger lacks, then writes and tells the results.
pub(super) fn complete(
    plan: &Plan,
    destination: &Destination,
    ledger: Ledger,
    means: Means<'_>,
    how: &Presentation,
) -> Result<(), Failure> {
    let meter = Meter::new(how.quiet);
    let per_game = means.per_game.then(|| PerGame::create(plan, &destination.per_game())).transpose()?;
    let rows = per_game.as_ref().map(|rows| rows as &dyn RowSink);
    let mut runner =
        Runner { ledger: Some(&ledger), cluster: means.cluster, rows, ..Runner::new(plan, &meter, &INTERRUPTED) };
    let answers = runner.run();
    meter.finish();
    let evidence = runner.evidence;
    let results = match answers.and_then(|answers| Ok((study(plan, &answers, &INTERRUPTED)?, answers))) {
        Ok((studies, answers)) => Results::new(plan, &evidence, Some(answers), &studies),
        Err(Stopped::Interrupted) => {
            let partial = destination.publish_partial(&Results::new(plan, &evidence, None, &[]).files())?;
            tell_kept(&partial.kept, plan.language);
            let folder = tidy(&partial.folder);
            return Err(Failure::Interrupted(format!(
                "Interrupted. The tables so far are in {folder}. Run the same command to go on."
            )));
        }
        Err(stopped) => return Err(failure(plan, stopped)),
    };
    drop(evidence);
    per_game.map(|rows| rows.finish()).transpose()?;
    let report = Report::new(&results).map_err(cannot_draw)?;
    tell_kept(&destination.publish(&results.files(), &report.charts.files)?, report.language);
    ledger.close().map_err(|cause| OutputError { path: destination.ledger.clone(), cause })?;
    tell(&report, destination.results.path(), destination.plots.path(), how.open)?;
    let unmet = results.manifest.answers.iter().filter(|answer| answer.status != Status::Met).count();
    if how.strict && unmet > 0 {
        return Err(Failure::RunTime(format!(
            "--strict: the goal is not shown to be met for {}",
            counted(unmet as u64, "question")
        )));
    }
    Ok(())
}

pub(super) fn failure(plan: &Plan, stopped: Stopped) -> Failure {
    match stopped {
        Stopped::Interrupted => Failure::Interrupted("Interrupted. Run the same command to go on.".to_owned()),
        Stopped::Fault { trial, line_up, fault } => replay::failure(plan, trial, line_up, &fault),
        Stopped::Skill(fault) => {
            Failure::RunTime(format!("{fault}\nThat was a game between `mcts` agents, for `report.skill`"))
        }
        Stopped::Output(error) => error.into(),
        Stopped::Cluster(message) => Failure::RunTime(message),
    }
}

pub(super) fn open_ledger(folder: &Path, plan: &Plan, fresh: bool) -> Result<Ledger, Failure> {
    let ledger = Ledger::open(folder, plan, fresh).map_err(|cause| OutputError { path: folder.into(), cause })?;
    if ledger.damaged > 0 {
        let records = counted(ledger.damaged as u64, "torn or corrupt record");
        warn(&[format!("dropped {records} from {}; those games are played again", ledger.path().display())]);
    }
    Ok(ledger)
}

fn plain(name: &str) -> Result<&str, InputError> {
    Some(name).filter(|name| is_plain_name(name)).ok_or_else(|| {
        InputError::new(format!("`{name}` cannot be the name of a run"))
            .help("give --name a plain folder name, and use --out to choose where it goes")
    })
}

pub(super) fn open_destination(root: &Path, name: &str) -> Result<Destination, Failure> {
    let mut told = false;
    let keep_waiting = || {
        if !std::mem::replace(&mut told, true) {
            note(&format!(
                "Another run is using results/{name}. Waiting for it to finish; --name gives this one its own folder."
            ));
        }
        !INTERRUPTED.load(Ordering::Relaxed)
    };
    Destination::open(root, plain(name)?, keep_waiting)
        .map_err(unwritable)?
        .ok_or(Failure::Interrupted("Interrupted.".to_owned()))
}
