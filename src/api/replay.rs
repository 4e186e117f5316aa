//! One game of an experiment in words, and the command that shows a game that failed.

use lab_engine::suggest;
use lab_experiment::{Case, InputError, Plan, Replicate, Stage, Trial, VariantId};
use lab_results::variant_label;
use lab_run::Stopped;
use lab_sim::{GameFault, Transcript, Translator};
use lab_text::language::{Language, local, tr};
use lab_text::shell::command_line;

use super::error::Error;
use super::experiment::Experiment;

/// One game, as a user names it.
pub struct GameChoice<'a> {
    pub variant: usize,
    pub stage: Stage,
    pub robustness: Option<&'a str>,
    pub line_up: usize,
    pub game: u64,
}

impl Experiment {
    /// Its first line says which game it is.
    #[doc(hidden)]
    pub fn replay(&self, choice: &GameChoice<'_>) -> Result<Transcript, Error> {
        let plan = &self.plan;
        let GameChoice { stage, game, .. } = *choice;
        let variant = numbered(&tr!("variant", "案"), &plan.variants, choice.variant)?;
        let robustness = robustness_table(&plan.cases[variant.case], choice)?;
        let trial = Trial::new(VariantId(choice.variant), stage).at_table(robustness);
        let (replicate, own_game) = Replicate::of_game(game, plan.trainings(trial));
        let all = plan.series(trial.in_replicate(replicate))?;
        let series = numbered(&tr!("line-up", "席順"), &all, choice.line_up)?;
        let mut transcript = plan.game.replay(series, own_game).map_err(|failed| Error::run_time(failed.fault))?;
        let heading = Translator::new(plan.game.info()).say(|| {
            let (title, stage, variant) = (local(&plan.game.info().title), stage_words(stage), choice.variant);
            let label = variant_label(plan, VariantId(variant));
            tr!(
                "{title}: {stage} game {game} of variant {variant} ({label})",
                "{title}: 案{variant}（{label}）、{stage}のゲーム{game}"
            )
        });
        transcript.lines.insert(0, heading);
        Ok(transcript)
    }
}

fn stage_words(stage: Stage) -> &'static str {
    match (Language::current(), stage) {
        (Language::English, _) => stage.name(),
        (Language::Japanese, Stage::Search) => "探索",
        (Language::Japanese, Stage::RunOff) => "決選",
        (Language::Japanese, Stage::Confirmation) => "確認",
        (Language::Japanese, Stage::Robustness) => "別条件",
        (Language::Japanese, Stage::Study) => "設計レポート",
    }
}

fn robustness_table(case: &Case, choice: &GameChoice<'_>) -> Result<Option<usize>, InputError> {
    let names = || case.robustness.iter().map(|table| &table.name);
    match choice.robustness {
        Some(name) => match names().position(|known| known == name) {
            Some(table) => Ok(Some(table)),
            None => Err(InputError::new(tr!(
                "there is no robustness table `{name}`",
                "`{name}` という [[robustness]] はありません"
            ))
            .help(suggest(name, names()))),
        },
        None if choice.stage != Stage::Robustness => Ok(None),
        None if case.robustness.is_empty() => Err(InputError::new(tr!(
            "this experiment has no [[robustness]] table",
            "この実験には [[robustness]] がありません"
        ))),
        None => Ok(Some(0)),
    }
}

pub fn numbered<'a, T>(what: &str, items: &'a [T], index: usize) -> Result<&'a T, InputError> {
    items.get(index).ok_or_else(|| {
        let error = InputError::new(tr!("there is no {what} {index}", "{what}{index}はありません"));
        error.help(tr!("they are numbered from 0 to {}", "番号は0から{}までです", items.len() - 1))
    })
}

/// Why a run stopped, in words.
pub(crate) fn failure(plan: &Plan, stopped: Stopped) -> Error {
    match stopped {
        Stopped::Interrupted => Error::interrupted(tr!("Interrupted. {}", "中断しました。{}", how_to_go_on(plan))),
        Stopped::Fault { trial, line_up, fault } => game_failure(plan, trial, line_up, &fault),
        Stopped::AuxiliaryFault(fault) => Error::run_time(fault),
        Stopped::Output(error) => error.into(),
        Stopped::Cluster(message) | Stopped::TooManyValues(message) => Error::run_time(message),
    }
}

pub(crate) fn how_to_go_on(plan: &Plan) -> String {
    if plan.programs.is_empty() {
        tr!("Run the same command to go on.", "同じコマンドで続きから再開できます。")
    } else {
        tr!(
            "The same command starts again from the first game, since an outside bot may have changed.",
            "外部ボットは変更されているかもしれないため、同じコマンドで最初のゲームからやり直します。"
        )
    }
}

/// A game's fault, with the command that shows that game.
pub(crate) fn game_failure(plan: &Plan, trial: Trial, line_up: usize, failed: &GameFault) -> Error {
    let mut words = plan.arguments();
    let mut add = |flag: &str, value: String| words.extend([flag.to_owned(), value]);
    add("--variant", trial.variant.0.to_string());
    add("--game", trial.replicate.game_of_trial(failed.game, plan.trainings(trial)).to_string());
    if trial.stage != Stage::Search {
        add("--stage", trial.stage.name().to_owned());
    }
    if line_up > 0 {
        add("--lineup", line_up.to_string());
    }
    if let Some(table) = trial.robustness {
        add("--robustness", plan.case_of(trial.variant).robustness[table].name.clone());
    }
    Error::run_time(tr!(
        "{}\nTo see that game: lab replay {}",
        "{}\nそのゲームを見るには: lab replay {}",
        failed.fault,
        command_line(words)
    ))
}
