//! `lab check`.

use clap::Args;
use lab_api::{Catalog, Error, RunLocation};
use lab_experiment::CardList;
use lab_text::language::tr;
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
    let progress = ConsoleProgress::new(true);
    let checked = experiment.check(&progress).inspect_err(note_card_lists)?;
    let location = RunLocation { root: ".".into(), name: args.experiment.usual_name() };
    let forecast = experiment.forecast(&location, &progress.options())?;
    let conformance = match (checked.script_conforms, checked.impossible_tables.is_empty()) {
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
    let searched = grouped(forecast.search_games);
    let searched = if forecast.may_stop_early { tr!("up to {searched}", "最大{searched}") } else { searched };
    let variants = grouped(plan.variants.len() as u64);
    let questions = Noun::Question.counted(plan.questions.len() as u64);
    let mut lines = vec![
        tr!("{} is valid.", "{} に問題はありません。", args.experiment.file.display()),
        tr!("Game:     {}{conformance}", "ゲーム:   {}{conformance}", plan.game.info().title),
        tr!("Variants: {variants}, in {questions}", "案の数:   {variants}案（{questions}）"),
        tr!("Games:    {searched} in the search{checks}", "ゲーム数: 探索に{searched}ゲーム{checks}"),
        tr!("Time:     {}", "所要時間: {}", forecast.words()),
    ];
    if forecast.training_games > 0 {
        let games = Noun::Game.counted(forecast.training_games);
        lines.push(tr!("Training: about {games} first", "学習:     最初に約{games}を学習します"));
    }
    lines.extend(
        checked.impossible_tables.iter().map(|table| {
            tr!("Cannot be played with these rules: {table}", "このルールではプレイできない条件: {table}")
        }),
    );
    lines.extend(plan.card_lists.iter().map(|list| as_read(list)));
    say(&lines.join("\n"))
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
