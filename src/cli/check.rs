//! `lab check`.

use std::time::Duration;

use clap::Args;
use lab_api::{Catalog, Error};
use lab_experiment::CardList;
use lab_text::language::{Language, tr};
use lab_text::toml;
use lab_text::words::{Noun, grouped};

use super::args::{ExperimentArgs, Threads};
use super::console::{note, say};
use super::progress::ConsoleProgress;

#[derive(Args)]
pub(super) struct CheckArgs {
    #[command(flatten)]
    pub experiment: ExperimentArgs,
    #[command(flatten)]
    pub threads: Threads,
}

/// Of each card list.
const CARDS_SHOWN: usize = 40;

pub(super) fn check(args: &CheckArgs, catalog: &Catalog) -> Result<(), Error> {
    let experiment = args.experiment.load(catalog)?;
    let plan = &experiment.plan;
    // A list that was misread may be why the games fail.
    let note_card_lists = |_: &Error| plan.card_lists.iter().for_each(|list| note(&as_read(list)));
    let forecast = experiment.forecast(&ConsoleProgress::new(true)).inspect_err(note_card_lists)?;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = rayon::current_num_threads().min(cores);
    let time = Duration::from_secs_f64((forecast.cpu_seconds / threads as f64).clamp(1.0, 1e12));
    let conformance = match (forecast.script_conforms, forecast.impossible_tables.is_empty()) {
        (false, _) => String::new(),
        (true, true) => tr!(
            "; it conforms at every table size, and its games repeat",
            "（どの人数でも正しく動き、同じゲームを再現できます）"
        ),
        (true, false) => tr!(
            "; it conforms at every table that these rules allow, and its games repeat",
            "（このルールで遊べるどの条件でも正しく動き、同じゲームを再現できます）"
        ),
    };
    let checks = match forecast.fresh_games {
        0 => String::new(),
        fresh => tr!(", and up to {} to check the leaders", "、上位の案の確認に最大{}ゲーム", grouped(fresh)),
    };
    let variants = grouped(plan.variants.len() as u64);
    let questions = Noun::Question.counted(plan.questions.len() as u64);
    let mut lines = vec![
        tr!("{} is valid.", "{} に問題はありません。", args.experiment.file.display()),
        tr!("Game:     {}{conformance}", "ゲーム:   {}{conformance}", plan.game.info().title),
        tr!("Variants: {variants}, in {questions}", "案の数:   {variants}案（{questions}）"),
        tr!("Games:    {} in the search{checks}", "ゲーム数: 探索に{}ゲーム{checks}", grouped(forecast.search_games)),
        time_line(time, threads),
    ];
    if plan.cases.iter().any(|case| case.search.method.optimises()) {
        lines.push(tr!(
            "Search:   that time leaves out the optimiser's own: seconds for 20 settings, and minutes for 50 to 200",
            "探索:     最適化の計算時間は含みません。設定が20個なら数秒、50〜200個なら数分かかります"
        ));
    }
    if forecast.training_games > 0 {
        let games = Noun::Game.counted(forecast.training_games);
        lines.push(tr!(
            "Training: {games} first, unless an earlier run has done that. The time is then only a rough guess",
            "学習:     以前の実行で済んでいなければ、最初に{games}を学習します。その場合、所要時間はおおまかな目安です"
        ));
    }
    if plan.report.challenge || plan.report.bans == Some(true) && plan.training_jobs.is_empty() {
        lines.push(tr!(
            "Report:   it trains players of its own too, which that time leaves out",
            "レポート: レポート用のプレイヤーも学習します。その時間は所要時間に含まれていません"
        ));
    }
    lines.extend(
        forecast.impossible_tables.iter().map(|table| {
            tr!("Cannot be played with these rules: {table}", "このルールではプレイできない条件: {table}")
        }),
    );
    lines.extend(plan.card_lists.iter().map(|list| as_read(list)));
    say(&lines.join("\n"))
}

fn time_line(time: Duration, threads: usize) -> String {
    if Language::current() == Language::English {
        return format!(
            "Time:     about {} on {}",
            indicatif::HumanDuration(time),
            Noun::Thread.counted(threads as u64)
        );
    }
    let seconds = time.as_secs_f64();
    let larger_units = [(86_400.0, "日"), (3600.0, "時間"), (60.0, "分")];
    // One and a half of a unit, so that rounding is never out by more than a third.
    let (length, unit) = larger_units.into_iter().find(|(length, _)| seconds >= 1.5 * length).unwrap_or((1.0, "秒"));
    format!("所要時間: 約{}{unit}（{threads}スレッド）", grouped((seconds / length).round() as u64))
}

/// What was made of a card list, for the designer to hold against the sheet.
fn as_read(list: &CardList) -> String {
    let cards = list.deck.entries().count();
    let guess = list
        .guessed_encoding
        .map(|encoding| tr!(", read as {} (a guess)", "、文字コードは {} と推定", encoding.name()));
    let columns: Vec<String> = list
        .columns
        .iter()
        .map(|used| format!("{} = {}", toml::key(&used.field), toml::string(&used.heading)))
        .collect();
    let mut lines = vec![
        tr!(
            "Cards:    {} from {}{}",
            "カード:   {}（{} から読み込み{}）",
            list.setting,
            list.source,
            guess.unwrap_or_default()
        ),
        tr!("Columns: {}", "列: {}", columns.join(", ")),
    ];
    lines.extend(list.notes.iter().map(|remark| tr!("Note: {}", "注: {}", remark.text)));
    let kinds = Noun::Card.counted(cards as u64);
    lines.push(tr!("{kinds}, {} with copies:", "{cards}種類、合計{}枚:", grouped(list.copies())));
    lines.extend(list.deck.entries().take(CARDS_SHOWN).map(|(name, card)| format!("  {name} = {card}")));
    if cards > CARDS_SHOWN {
        lines.push(tr!("  and {} more", "  ほか{}種類", grouped((cards - CARDS_SHOWN) as u64)));
    }
    lines.join("\n          ")
}
