//! `lab check`.

use std::time::Duration;

use super::args::CheckArgs;
use super::console::{note, say};
use super::progress::Meter;
use crate::api::Error;
use crate::experiment::CardList;
use crate::sim::Catalog;
use crate::words::{counted, grouped};

/// Of each card list.
const CARDS_SHOWN: usize = 40;

pub(super) fn check(args: &CheckArgs, catalog: &Catalog) -> Result<(), Error> {
    let experiment = args.experiment.load(catalog)?;
    let plan = &experiment.plan;
    // A list that was misread may be why the games fail.
    let tell_cards = |_: &Error| plan.card_lists.iter().for_each(|list| note(&as_read(list)));
    let forecast = experiment.forecast(&Meter::new(true)).inspect_err(tell_cards)?;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = rayon::current_num_threads().min(cores);
    let time = Duration::from_secs_f64((forecast.cpu_seconds / threads as f64).clamp(1.0, 1e12));
    let conformance = match (forecast.script_conforms, forecast.impossible_tables.is_empty()) {
        (false, _) => "",
        (true, true) => "; it conforms at every table size, and its games repeat",
        (true, false) => "; it conforms at every table that these rules allow, and its games repeat",
    };
    let checks = match forecast.fresh_games {
        0 => String::new(),
        fresh => format!(", and up to {} to check the leaders", grouped(fresh)),
    };
    let mut lines = vec![
        format!("{} is valid.", args.experiment.file.display()),
        format!("Game:     {}{conformance}", plan.game.info().title),
        format!(
            "Variants: {}, in {}",
            grouped(plan.variants.len() as u64),
            counted(plan.questions.len() as u64, "question")
        ),
        format!("Games:    {} in the search{checks}", grouped(forecast.search_games)),
        format!("Time:     about {} on {}", indicatif::HumanDuration(time), counted(threads as u64, "thread")),
    ];
    if forecast.training_games > 0 {
        let games = counted(forecast.training_games, "game");
        lines.push(format!(
            "Training: {games} first, unless an earlier run has done that. The time is then only a rough guess"
        ));
    }
    if plan.report.challenge || plan.report.bans == Some(true) && plan.lessons.is_empty() {
        lines.push("Report:   it trains players of its own too, which that time leaves out".to_owned());
    }
    lines.extend(forecast.impossible_tables.iter().map(|table| format!("Cannot be played with these rules: {table}")));
    lines.extend(plan.card_lists.iter().map(|list| as_read(list)));
    say(&lines.join("\n"))
}

/// What was made of a card list, for the designer to hold against the sheet.
fn as_read(list: &CardList) -> String {
    let cards = list.deck.entries().count();
    let guess = list.guessed_encoding.map(|encoding| format!(", read as {} (a guess)", encoding.name()));
    let columns: Vec<String> = list.columns.iter().map(|used| format!("{} = {:?}", used.field, used.heading)).collect();
    let mut lines = vec![
        format!("Cards:    {} from {}{}", list.setting, list.source, guess.unwrap_or_default()),
        format!("Columns: {}", columns.join(", ")),
    ];
    lines.extend(list.remarks.iter().map(|remark| format!("Note: {}", remark.text)));
    lines.push(format!("{}, {} with copies:", counted(cards as u64, "card"), grouped(list.copies())));
    lines.extend(list.deck.entries().take(CARDS_SHOWN).map(|(name, card)| format!("  {name} = {card}")));
    if cards > CARDS_SHOWN {
        lines.push(format!("  and {} more", grouped((cards - CARDS_SHOWN) as u64)));
    }
    lines.join("\n          ")
}
