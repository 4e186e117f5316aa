//! `lab check`.

use std::time::Duration;

use super::args::CheckArgs;
use super::console::say;
use super::progress::Meter;
use crate::api::Error;
use crate::experiment::CardList;
use crate::sim::Catalog;
use crate::words::{counted, grouped, printable};

/// Of each card list.
const CARDS_SHOWN: usize = 3;

pub(super) fn check(args: &CheckArgs, catalog: &Catalog) -> Result<(), Error> {
    let experiment = args.experiment.load(catalog)?;
    let forecast = experiment.forecast(&Meter::new(true))?;
    let plan = &experiment.plan;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = rayon::current_num_threads().min(cores);
    let time = Duration::from_secs_f64((forecast.cpu_seconds / threads as f64).clamp(1.0, 1e12));
    let conformance =
        if forecast.script_conforms { "; it conforms at every table size, and its games repeat" } else { "" };
    let checks = match forecast.fresh_games {
        0 => String::new(),
        fresh => format!(", and up to {} to check the leaders", grouped(fresh)),
    };
    let lines = [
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
    let card_lists = plan.card_lists.iter().map(|list| as_read(list));
    say(&lines.into_iter().chain(card_lists).collect::<Vec<_>>().join("\n"))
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
    printable(&lines.join("\n          "))
}
