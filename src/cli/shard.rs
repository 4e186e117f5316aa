//! `lab run --shard`, `lab merge`, and the task that a cluster runs.

use std::path::Path;

use super::args::{MergeArgs, RunArgs, TaskArgs};
use super::interrupt::INTERRUPTED;
use super::progress::Meter;
use super::report::{tidy, unwritable};
use super::run::{Means, complete, failure, open_destination, open_ledger};
use super::{Failure, say};
use crate::cluster::{Shard, Task, Wave};
use crate::experiment::{InputError, Plan};
use crate::output::OutputError;
use crate::run::{Job, Runner, Share};
use crate::sim::Catalog;
use crate::words::command_line;

pub(super) fn play(plan: &Plan, share: Share, root: &Path, name: &str, args: &RunArgs) -> Result<(), Failure> {
    let (shard, results) = (Shard::new(plan, name, share), root.join("results").join(name));
    let folder = shard.folder_in(&results);
    let (_lock, was_complete) = Shard::claim(&folder).map_err(unwritable)?;
    let ledger = open_ledger(&folder, plan, args.fresh || (was_complete && !plan.programs.is_empty()))?;
    let meter = Meter::new(args.presentation.quiet);
    let played =
        Runner { ledger: Some(&ledger), ..Runner::new(plan, &meter, &INTERRUPTED) }.play_share(&Job::grid(plan), share);
    meter.finish();
    played.map_err(|stopped| failure(plan, stopped))?;
    shard.mark_complete(&folder)?;
    let (Share { index, count }, results) = (share, command_line([tidy(&results)]));
    say(&format!("Shard {index} of {count} is in {}.\nOnce all are played: lab merge {results} ...", tidy(&folder)))
}

pub(super) fn merge(args: &MergeArgs, catalog: &Catalog) -> Result<(), Failure> {
    let (shard, folders) = Shard::gather(&args.dirs)?;
    let plan = args.exec.load(&shard.recipe, catalog)?;
    if Job::identity(&plan) != shard.identity {
        let error = InputError::new("these shards were played by a lab whose rules or agents differ from this one's");
        return Err(error.help(format!("merge them with lab {}, or play them again", shard.lab_version)).into());
    }
    let how = &args.presentation;
    let destination = open_destination(&how.out, how.name.as_ref().unwrap_or(&shard.name))?;
    let ledger = open_ledger(&destination.ledger, &plan, false)?;
    for folder in folders {
        ledger.absorb(&folder, &plan).map_err(|error| {
            InputError::new(format!("cannot take in the games of {}: {error}", folder.display()))
                .help("copy the shard's whole folder, or play it again")
        })?;
    }
    complete(&plan, &destination, ledger, Means::default(), how)
}

pub(super) fn task(args: &TaskArgs, catalog: &Catalog) -> Result<(), Failure> {
    let wave = Wave::read(&args.dir)?;
    let task = Task::new(&args.dir, args.index);
    let plan = args.exec.load(&wave.recipe, catalog)?;
    std::fs::create_dir_all(task.folder()).map_err(|cause| OutputError { path: task.folder().into(), cause })?;
    let ledger = open_ledger(task.folder(), &plan, false)?;
    let runner = Runner { ledger: Some(&ledger), ..Runner::new(&plan, &task, &INTERRUPTED) };
    runner
        .play_share(&wave.jobs, Share { index: args.index, count: wave.tasks })
        .map_err(|stopped| failure(&plan, stopped))?;
    Ok(task.mark_done()?)
}
