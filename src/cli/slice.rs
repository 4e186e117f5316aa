//! `lab slice`.

use std::path::PathBuf;

use clap::Args;
use lab_api::Error;
use lab_slice::{Query, Slicing};
use lab_text::language::Language;

use super::args::Threads;
use super::print::print_report;
use super::progress::ConsoleProgress;

#[derive(Args)]
pub(super) struct SliceArgs {
    /// A results/NAME folder that has games.parquet
    pub dir: PathBuf,
    /// Columns, tags or settings to group by. A seat's own, such as agent, team or seat, groups seats
    #[arg(long, value_name = "A,B")]
    pub by: Vec<String>,
    /// Take only the games, or seats, that meet this condition
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    pub condition: Option<String>,
    /// The figures to print and chart; * stands for any text [default: the win rates]
    #[arg(long, value_name = "A,B")]
    pub show: Vec<String>,
    /// Let a group hold games of several variants
    #[arg(long)]
    pub pool: bool,
    /// Write in this language, instead of the experiment's
    #[arg(long, value_enum)]
    pub lang: Option<Language>,
    /// Where results/ and plots/ go
    #[arg(long, value_name = "ROOT", default_value = ".")]
    pub out: PathBuf,
    /// The folder name under results/ and plots/ [default: NAME_slice]
    #[arg(long)]
    pub name: Option<String>,
    #[command(flatten)]
    pub threads: Threads,
}

pub(super) fn slice(args: &SliceArgs) -> Result<(), Error> {
    let condition = args.condition.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned);
    let slicing = Slicing {
        folder: args.dir.clone(),
        query: Query { by: names(&args.by), condition, show: names(&args.show), pool: args.pool },
        language: args.lang,
        root: args.out.clone(),
        name: args.name.clone(),
    };
    print_report(&slicing.run(&ConsoleProgress::new(true).options())?, false)
}

/// The names in some lists, whose commas may be those of a Japanese keyboard.
fn names(lists: &[String]) -> Vec<String> {
    let names = lists.iter().flat_map(|list| list.split([',', '，', '、'])).map(str::trim);
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}
