//! Real games beside a run's stored results.

use std::path::Path;

use lab_api::{Error, RunLocation, RunOptions, SavedReport, folder_name, warn_of_kept_files};
use lab_experiment::InputError;
use lab_output::Destination;
use lab_results::{Results, table_files};
use lab_sheet::{ReadOptions, Sheet};
use lab_text::language::{Language, tr};

use crate::headings::is_key_heading;
use crate::report::report;
use crate::words::PlaytestFindings;
use crate::{Playtests, Simulation, VariantChoice, comparison};

pub struct Playtesting<'a> {
    /// A `results/NAME` folder.
    pub folder: &'a Path,
    pub choice: VariantChoice<'a>,
    pub sheet: &'a Path,
    pub reading: ReadOptions<'a>,
    /// Instead of the run's own.
    pub language: Option<Language>,
    pub root: &'a Path,
    pub name: Option<&'a str>,
}

impl Playtesting<'_> {
    pub fn compare(&self, options: &RunOptions<'_>) -> Result<SavedReport, Error> {
        let mut results = Results::read(self.folder)?;
        results.manifest.lang = self.language.unwrap_or(results.manifest.lang);
        let mut simulation = Simulation::new(&results, self.choice).map_err(InputError::from)?;
        let sheet = Sheet::read(self.sheet, self.reading, &is_key_heading).map_err(InputError::from)?;
        let real = Playtests::read(&sheet, &simulation).map_err(|invalid| InputError::from(sheet.refuse(invalid)))?;
        if real.has_scores() {
            simulation.read_scores(self.folder).map_err(InputError::from)?;
        }
        let figures = comparison::compare(&real, &simulation);
        let findings = PlaytestFindings { simulation: &simulation, real: &real, figures: &figures };
        if figures.is_empty() {
            let error = InputError::new(tr!(
                "{}: none of its games can be compared with this run",
                "{}: この実行結果と比べられるゲームがありません",
                sheet.name
            ));
            return Err(error.help(findings.games_left_out().join("\n")).into());
        }

        let place = self.place(&folder_name(self.folder))?;
        let destination = place.open(options.progress, options.interrupt)?;
        let report = report(&findings).map_err(Error::cannot_draw)?;
        let table = Language::stored(|| comparison::table(&figures, &results));
        let kept = destination.publish(&table_files("playtests", &table), &report.charts.files)?;
        warn_of_kept_files(&kept, report.language, options.progress);
        Ok(SavedReport::at(&destination, report))
    }

    fn place(&self, run_name: &str) -> Result<RunLocation, InputError> {
        let usual_name = || format!("{run_name}_vs_{}", self.sheet.file_stem().unwrap_or_default().to_string_lossy());
        let place = RunLocation { root: self.root.into(), name: self.name.map_or_else(usual_name, str::to_owned) };
        if Destination::holds_a_run(self.root, place.plain_name()?) {
            return Err(InputError::new(tr!(
                "results/{} holds a run, whose tables this would replace",
                "results/{} には実行結果があり、その表を上書きしてしまいます",
                place.name
            ))
            .help(tr!("give --name another folder name", "--name で別のフォルダ名を指定してください")));
        }
        Ok(place)
    }
}
