//! `lab report` and `lab compare`.

use std::path::{Path, PathBuf};

use clap::Args;
use lab_api::Error;
use lab_experiment::InputError;
use lab_playtests::{Playtesting, VariantChoice};
use lab_sheet::ReadOptions;
use lab_text::language::{Language, tr};

use super::print::print_report;
use super::progress::ConsoleProgress;

#[derive(Args)]
pub(super) struct ReportArgs {
    /// A results/NAME folder
    pub dir: PathBuf,
    /// Draw into ROOT/plots/NAME, instead of beside the results
    #[arg(long, value_name = "ROOT")]
    pub out: Option<PathBuf>,
    /// Write in this language, instead of the experiment's
    #[arg(long, value_enum)]
    pub lang: Option<Language>,
    /// Open the report in a browser
    #[arg(long)]
    pub open: bool,
}

#[derive(Args)]
pub(super) struct CompareArgs {
    /// The results/NAME folder from before the change. Alone, its last two different runs are compared
    pub before: PathBuf,
    /// The one from after it; or a sheet of real games (.csv, .tsv, .xlsx or .ods)
    pub after: Option<PathBuf>,
    /// Where results/ and plots/ go
    #[arg(long, value_name = "ROOT", default_value = ".")]
    pub out: PathBuf,
    /// The folder name under results/ and plots/ [default: BEFORE_vs_AFTER]
    #[arg(long)]
    pub name: Option<String>,
    /// The language of the answer and the chart [default: the run's]
    #[arg(long)]
    pub lang: Option<Language>,
    #[command(flatten)]
    pub playtests: PlaytestArgs,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "With a sheet of real games")]
pub(super) struct PlaytestArgs {
    /// The variant that the games were played with [default: the baseline]
    #[arg(long, value_name = "N", conflicts_with = "case")]
    pub variant: Option<usize>,
    /// The case whose baseline they were played with
    #[arg(long, value_name = "NAME")]
    pub case: Option<String>,
    /// The sheet of a workbook [default: the first]
    #[arg(long, value_name = "NAME")]
    pub sheet: Option<String>,
    /// The encoding of a text file, such as shift_jis or windows-1252 [default: detected]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,
}

pub(super) fn report(args: &ReportArgs) -> Result<(), Error> {
    print_report(&lab_api::redraw(&args.dir, args.out.as_deref(), args.lang, &ConsoleProgress::new(true))?, args.open)
}

pub(super) fn compare(args: &CompareArgs) -> Result<(), Error> {
    if let Some(sheet) = args.after.as_deref().filter(|after| is_sheet(after)) {
        return compare_playtests(args, sheet);
    }
    if args.playtests != PlaytestArgs::default() {
        let error = InputError::new(tr!(
            "--variant, --case, --sheet and --encoding are for a sheet of real games",
            "--variant、--case、--sheet、--encoding は、実際のゲームの記録シートと比べるときに使います"
        ));
        return Err(error
            .help(tr!(
                "name the sheet after the folder: lab compare results/my_game playtests.csv",
                "フォルダの後にシートを指定してください: lab compare results/my_game playtests.csv"
            ))
            .into());
    }
    let progress = ConsoleProgress::new(true);
    let (after, name) = (args.after.as_deref(), args.name.as_deref());
    print_report(&lab_api::compare(&args.before, after, &args.out, name, args.lang, &progress.options())?, false)
}

fn is_sheet(path: &Path) -> bool {
    if path.exists() { !path.is_dir() } else { lab_sheet::has_sheet_extension(path) }
}

fn compare_playtests(args: &CompareArgs, sheet: &Path) -> Result<(), Error> {
    let flags = &args.playtests;
    let encoding = flags.encoding.as_deref().map(lab_sheet::encoding_named).transpose().map_err(InputError::from)?;
    let playtesting = Playtesting {
        folder: &args.before,
        choice: match (flags.variant, &flags.case) {
            (Some(variant), _) => VariantChoice::Variant(variant),
            (None, Some(case)) => VariantChoice::BaselineOfCase(case),
            (None, None) => VariantChoice::Baseline,
        },
        sheet,
        reading: ReadOptions { sheet: flags.sheet.as_deref(), encoding },
        language: args.lang,
        root: &args.out,
        name: args.name.as_deref(),
    };
    print_report(&playtesting.compare(&ConsoleProgress::new(true).options())?, false)
}
