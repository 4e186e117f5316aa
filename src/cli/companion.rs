//! `lab play` and `lab advise`.

use std::io::{BufRead, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args::{AdviseArgs, Exec, LogArgs, PlayArgs};
use super::replay::numbered;
use super::{Failure, note, say};
use crate::companion::{Journal, Opening, Refusal, Undoable, normalised};
use crate::engine::Seat;
use crate::experiment::{InputError, Override, Plan, Recipe, Stage, Trial, VariantId};
use crate::sim::{Catalog, Series, Setup};
use crate::words::{counted, printable};

const COMMANDS: &str = "Also: hint, undo, redo, help, quit. Every entry is saved at once.";

pub(super) fn play(args: &PlayArgs, catalog: &Catalog) -> Result<(), Failure> {
    let plan = args.experiment.load(catalog)?;
    let baseline = plan.variants.iter().position(|variant| variant.baseline).unwrap_or(0);
    let clock = std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64 % 1_000_000_000);
    let opening = Opening {
        recipe: plan.recipe,
        variant: args.variant.unwrap_or(baseline),
        game: args.game.unwrap_or(clock),
        seat: Some(args.seat.unwrap_or(1)),
    };
    let fits = |saved: &Opening| {
        let unless_given = Opening {
            variant: args.variant.unwrap_or(saved.variant),
            game: args.game.unwrap_or(saved.game),
            seat: args.seat.or(saved.seat),
            ..opening.clone()
        };
        saved.seat.is_some() && unless_given == *saved
    };
    let log = Path::new(args.experiment.file.file_name().unwrap_or_default()).with_extension("play.log");
    Table { catalog, exec: &args.experiment.exec }.attend(&opening, fits, &args.log, log)
}

pub(super) fn advise(args: &AdviseArgs, catalog: &Catalog) -> Result<(), Failure> {
    let players =
        args.players.iter().map(|players| Override::new("--players", format!("players={}", normalised(players))));
    let overrides: Vec<_> = args.set.iter().map(|set| Override::new("--set", set)).chain(players).collect();
    let opening = Opening { recipe: Recipe::of_game(&args.game, overrides), variant: 0, game: 0, seat: None };
    let fits = |saved: &Opening| {
        *saved == opening || (opening.recipe.overrides.is_empty() && saved.recipe.texts == opening.recipe.texts)
    };
    let log = PathBuf::from(format!("{}.advise.log", args.game));
    Table { catalog, exec: &Exec { allow_exec: false } }.attend(&opening, fits, &args.log, log)
}

struct Table<'a> {
    catalog: &'a Catalog,
    exec: &'a Exec,
}

impl Table<'_> {
    /// Resumes the game in the log if it `fits` what was asked for, or else begins `opening`.
    fn attend(
        &self,
        opening: &Opening,
        fits: impl Fn(&Opening) -> bool,
        args: &LogArgs,
        usual: PathBuf,
    ) -> Result<(), Failure> {
        let path = args.log.clone().unwrap_or(usual);
        if args.replay {
            let (saved, entries) = Journal::read(&path)?;
            let standing = self.restore(&saved, &entries)?;
            let mut desk = self.restore(&saved, standing.entries())?;
            return tell(&mut desk);
        }
        let desk = self.restore(opening, &[])?;
        let (mut journal, saved) = Journal::open(&path)?;
        if let Some((saved, entries)) = saved {
            let unfinished = (!args.new).then(|| self.restore(&saved, &entries)).transpose()?;
            match unfinished.filter(|desk| !desk.companion.is_over()) {
                Some(mut resumed) if fits(&saved) => {
                    resumed.companion.news();
                    say(&format!("Resumed {} after {}.", path.display(), counted(entries.len() as u64, "line")))?;
                    return converse(resumed, journal);
                }
                Some(_) => {
                    return Err(InputError::new(format!(
                        "{} holds an unfinished game with other settings",
                        path.display()
                    ))
                    .help("add --new to set it aside and begin another, or choose another --log")
                    .into());
                }
                None => {
                    let kept;
                    (journal, kept) = journal.set_aside()?;
                    note(&format!("The last game is kept in {}.", kept.display()));
                }
            }
        }
        journal.begin(opening).map_err(unsaved)?;
        say(&format!("A new game, saved in {}.", path.display()))?;
        converse(desk, journal)
    }

    fn restore(&self, opening: &Opening, entries: &[String]) -> Result<Undoable, Failure> {
        let plan = self.exec.load(&opening.recipe, self.catalog)?;
        numbered("variant", &plan.variants, opening.variant)?;
        let mut desk = Undoable::new(match opening.seat {
            Some(seat) => seated(&plan, opening, seat)?,
            None => {
                let advisor = plan.game.advisor().ok_or_else(|| {
                    InputError::from(self.catalog.lacks("adviser", &plan.game, |game| game.advisor().is_some()))
                })?;
                let setup = plan.setup(VariantId(opening.variant), None)?;
                advisor(setup.players, &setup.rules).map_err(InputError::from)?
            }
        });
        for (line, entry) in (2..).zip(entries) {
            desk.enter(&normalised(entry)).map_err(|refusal| match refusal {
                Refusal::Fault(fault) => Failure::RunTime(fault.to_string()),
                Refusal::Impossible(reason) => {
                    InputError::new(format!("line {line} of the log cannot be played: {reason}"))
                        .help("mend that line, or add --new to set the log aside")
                        .into()
                }
            })?;
        }
        Ok(desk)
    }
}

/// Hints come from the agent whose seat the person takes, or from `mcts` if that one cannot give any.
fn seated(plan: &Plan, opening: &Opening, seat: usize) -> Result<Box<dyn crate::companion::Companion>, Failure> {
    let all = plan.series(Trial { variant: VariantId(opening.variant), robustness: None, stage: Stage::Search })?;
    let series = &all[(opening.game % all.len() as u64) as usize];
    let seats = series.line_up.seats(opening.game);
    let displaced = seat.checked_sub(1).and_then(|index| seats.get(index)).ok_or_else(|| {
        InputError::new(format!("there is no seat {seat}")).help(format!("they are numbered from 1 to {}", seats.len()))
    })?;
    let mut setup = Setup::clone(&series.setup);
    let adviser = Some(setup.agents[*displaced].clone()).filter(|agent| !matches!(agent.kind(), "random" | "process"));
    setup.agents.push(adviser.unwrap_or_else(|| plan.game.agent("mcts")));
    let series = Series { setup: Arc::new(setup), ..series.clone() };
    plan.game.sit(&series, opening.game, Seat::new(seat - 1)).map_err(|fault| Failure::RunTime(fault.to_string()))
}

fn unsaved(error: std::io::Error) -> Failure {
    Failure::RunTime(format!("cannot save to the log: {error}. Free some space, then run the same command to go on"))
}

fn tell(desk: &mut Undoable) -> Result<(), Failure> {
    let news: String = desk.companion.news().into_iter().map(|line| line + "\n").collect();
    say(&printable(&format!("{news}\n{}", desk.companion.show().trim_start())))
}

fn converse(mut desk: Undoable, mut journal: Journal) -> Result<(), Failure> {
    let help = format!("{}\n{COMMANDS}", desk.companion.help());
    say(&help)?;
    tell(&mut desk)?;
    let (mut input, mut line) = (std::io::stdin().lock(), Vec::new());
    loop {
        if input.is_terminal() {
            drop(write!(std::io::stderr(), "> "));
        }
        line.clear();
        if input.read_until(b'\n', &mut line).unwrap_or(0) == 0 {
            return Ok(());
        }
        let answer = match normalised(&String::from_utf8_lossy(&line)).trim_start_matches('\u{feff}') {
            "quit" | "q" | "exit" => return Ok(()),
            "" => Ok(desk.companion.show()),
            "help" => Ok(help.clone()),
            "hint" | "?" => desk.companion.hint(),
            typed => match desk.enter(typed) {
                Ok(entry) => {
                    journal.append(&entry).map_err(unsaved)?;
                    tell(&mut desk)?;
                    continue;
                }
                Err(refusal) => Err(refusal),
            },
        };
        match answer {
            Ok(text) => say(&printable(&text))?,
            Err(Refusal::Impossible(reason)) => say(&printable(&format!("Refused: {reason}.")))?,
            Err(Refusal::Fault(fault)) => return Err(Failure::RunTime(fault.to_string())),
        }
    }
}
