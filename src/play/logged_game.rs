//! Begins, resumes and replays the saved games of `lab play` and `lab advise`.

use std::path::Path;
use std::sync::Arc;

use lab_agents::{Needs, registry};
use lab_api::{Error, Loader, numbered};
use lab_engine::Seat;
use lab_experiment::{InputError, Plan, Trial, VariantId};
use lab_run::Progress;
use lab_sim::{KeyboardGame, Refusal, Series, Setup, normalised};
use lab_text::language::tr;

use super::log::{GameSpec, LogFile, ProposedVariant, SavedGame};
use super::person::GameWithPerson;
use super::undo::Undoable;

/// A game at the keyboard, and the log that it is saved in.
pub struct LoggedGame {
    pub game: Undoable,
    log_file: LogFile,
    /// The lines that the log had, if the game was resumed from it.
    pub resumed_after: Option<usize>,
}

/// What to do with a game that the log holds already.
#[derive(Clone, Copy)]
pub enum IfSaved<'a> {
    SetAside,
    /// An unfinished one is resumed if it passes this test, and refused if not.
    Resume(&'a dyn Fn(&GameSpec) -> bool),
}

impl LoggedGame {
    pub fn open(
        log: &Path,
        spec: &GameSpec,
        if_saved: IfSaved<'_>,
        loader: &Loader<'_>,
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        // Bad settings are refused before the log is touched.
        let game = restore(spec, &[], loader)?;
        let (mut log_file, saved) = LogFile::open(log)?;
        if let Some(SavedGame { spec: saved, entries }) = saved {
            if let IfSaved::Resume(fits) = if_saved {
                let mut game = restore(&saved, &entries, loader)?;
                if !game.inner.is_over() {
                    if !fits(&saved) {
                        let error = InputError::new(tr!(
                            "{} holds an unfinished game with other settings",
                            "{} には、別の設定で途中のゲームがあります",
                            log.display()
                        ));
                        return Err(error
                            .help(tr!(
                                "add --new to set it aside and begin another, or choose another --log",
                                "--new を付けると、それを別名で残して新しく始めます。--log で別のファイルも指定できます"
                            ))
                            .into());
                    }
                    game.inner.news();
                    return Ok(Self { game, log_file, resumed_after: Some(entries.len()) });
                }
            }
            let kept;
            (log_file, kept) = log_file.set_aside()?;
            progress.note(&tr!("The last game is kept in {}.", "前のゲームは {} に残しました。", kept.display()));
        }
        log_file.begin(spec).map_err(unsaved)?;
        Ok(Self { game, log_file, resumed_after: None })
    }

    pub fn save(&mut self, entry: &str) -> Result<(), Error> {
        self.log_file.append(entry).map_err(unsaved)
    }
}

/// The game in a log, with all its news still to be told. Moves that were undone are left out.
pub fn replay_log(log: &Path, loader: &Loader<'_>) -> Result<Undoable, Error> {
    let SavedGame { spec: saved, entries } = LogFile::read(log)?;
    restore(&saved, restore(&saved, &entries, loader)?.entries(), loader)
}

fn restore(spec: &GameSpec, entries: &[String], loader: &Loader<'_>) -> Result<Undoable, Error> {
    let mut plan = loader.recipe(&spec.recipe)?.plan;
    let variant = variant_of(spec, &mut plan)?;
    let mut game = Undoable::new(match spec.seat {
        Some(seat) => seated(&plan, variant, spec, seat)?,
        None => adviser(&plan, variant, loader)?,
    });
    for (line, entry) in (2..).zip(entries) {
        game.enter(&normalised(entry)).map_err(|refusal| match refusal {
            Refusal::Fault(fault) => Error::run_time(fault),
            Refusal::Impossible(reason) => {
                let error = InputError::new(tr!(
                    "line {line} of the log cannot be played: {reason}",
                    "ログの{line}行目を再現できません: {reason}"
                ));
                error
                    .help(tr!(
                        "mend that line, or add --new to set the log aside",
                        "その行を直すか、--new を付けて新しく始めてください"
                    ))
                    .into()
            }
        })?;
    }
    Ok(game)
}

fn variant_of(spec: &GameSpec, plan: &mut Plan) -> Result<VariantId, InputError> {
    let Some(ProposedVariant { question, point }) = &spec.proposal else {
        return numbered(&tr!("variant", "案"), &plan.variants, spec.variant).map(|_| VariantId(spec.variant));
    };
    plan.propose(*question, point).map_err(|refusal| {
        InputError::new(tr!("the log's variant cannot be played: {refusal}", "ログの案をプレイできません: {refusal}"))
    })
}

fn adviser(plan: &Plan, variant: VariantId, loader: &Loader<'_>) -> Result<Box<dyn KeyboardGame>, InputError> {
    let lacking =
        || loader.catalog.0.lacks(&tr!("adviser", "助言機能"), &plan.game, |game| game.advisor().is_some());
    let build = plan.game.advisor().ok_or_else(lacking)?;
    let setup = plan.setup(Trial::searched(variant))?;
    Ok(build(setup.players, &setup.rules)?)
}

/// Hints come from the agent whose seat the person takes, or from `mcts` if that one cannot give any.
fn seated(plan: &Plan, variant: VariantId, spec: &GameSpec, seat: usize) -> Result<Box<dyn KeyboardGame>, Error> {
    let all = plan.series(Trial::searched(variant))?;
    let game = spec.game;
    let series = numbered(&tr!("line-up", "席順"), &all, spec.line_up.unwrap_or((game % all.len() as u64) as usize))?;
    // A log of version 1 is of a game that was seated so.
    let line_up = if spec.line_up.is_some() { series.line_up.clone() } else { series.line_up.without_turning() };
    let seats = line_up.seats(game, series.key.child(game));
    let displaced = seat.checked_sub(1).and_then(|index| seats.get(index)).ok_or_else(|| {
        InputError::new(tr!("there is no seat {seat}", "{seat}番手はいません")).help(tr!(
            "they are numbered from 1 to {}",
            "番号は1から{}までです",
            seats.len()
        ))
    })?;
    let mut setup = Setup::clone(&series.setup);
    let adviser = Some(setup.agents[*displaced].clone())
        .filter(|agent| !agent.is(registry::RANDOM) && agent.needs() != Needs::Program);
    setup.agents.push(adviser.unwrap_or_else(|| plan.game.agent(registry::MCTS.name)));
    let series = Series { setup: Arc::new(setup), line_up, key: series.key };
    Ok(Box::new(GameWithPerson::new(&plan.game, &series, game, Seat::new(seat - 1)).map_err(Error::run_time)?))
}

fn unsaved(error: std::io::Error) -> Error {
    Error::run_time(tr!(
        "cannot save to the log: {error}. Free some space, then run the same command to go on",
        "ログに保存できません: {error}。空き容量を作ってから、同じコマンドで再開してください"
    ))
}
