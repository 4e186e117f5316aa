//! A run's frames and manifest, made from its evidence or read from its folder.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use lab_experiment::{InputError, Plan};
use lab_run::Evidence;
use lab_search::Answer;
use lab_study::Study;
use lab_text::language::tr;
use lab_text::shell::command_line;
use polars::prelude::DataFrame;

use super::answers::answers as answer_table;
use super::cards::{CardTest, cards};
use super::changes::changes as change_table;
use super::exact::{ExactResult, exact};
use super::files::{MANIFEST_FILE, ResultFile, read_parquet};
use super::label::Label;
use super::layout::WideLayout;
use super::long::Long;
use super::manifest::{AnswerInfo, Manifest, StoredManifest};
use super::variants::Variants;
use super::wide::Wide;
use super::{Frame, Row, TableName};
use crate::schema;

static NO_ROWS: LazyLock<Frame> = LazyLock::new(Frame::default);

pub struct Results {
    pub manifest: Manifest,
    /// Where they are stored, as the user named it.
    pub folder: Option<PathBuf>,
    /// Only tables that have rows.
    tables: BTreeMap<TableName, Frame>,
}

impl Results {
    /// The results of a run; `answers` is `None` if it was interrupted.
    pub fn new(
        plan: &Plan,
        evidence: &Evidence,
        answers: Option<Vec<Answer>>,
        studies: &[Study],
        solved: Vec<ExactResult>,
    ) -> Self {
        let layout = WideLayout::new(plan, evidence.observed.values());
        let mut manifest = Manifest::new(&layout, evidence, answers);
        for failed in studies.iter().flat_map(|study| &study.failed_duels) {
            manifest.failed_comparisons.entry(failed.searcher.clone()).or_default().push(failed.comparison.clone());
        }
        let variants = Variants::new(&layout, &manifest.cases);
        let wide = Wide::new(&layout, evidence, &variants);
        let long = Long { plan, evidence, variants: &variants };
        let mut tables = BTreeMap::from([
            (TableName::Summary, wide.summary()),
            (TableName::Confirmed, wide.confirmed(&manifest.answers)),
            (TableName::Robustness, wide.robustness(&manifest.answers)),
            (TableName::Trainings, wide.trainings()),
            (TableName::Seats, long.seats()),
            (TableName::Agents, long.agents()),
            (TableName::Matchups, long.matchups()),
            (TableName::Teams, long.teams()),
            (TableName::Tags, long.tags(&layout.seen)),
            (TableName::TagMatchups, long.tag_matchups()),
            (TableName::Lengths, long.lengths(&manifest.answers)),
            (TableName::Priority, long.priority()),
            (TableName::Forfeits, long.forfeits()),
            (TableName::Design, long.design(studies)),
            (TableName::Cards, cards(&variants, studies)),
            (TableName::Replays, long.replays(studies)),
            (TableName::Exact, exact(&layout, &variants, &solved)),
        ]);
        manifest.exact = solved;
        manifest.card_tests = studies.iter().filter_map(CardTest::of).collect();
        let answers = answer_table(&layout, &manifest, &tables[&TableName::Summary], &tables[&TableName::Confirmed]);
        let changes = change_table(&manifest, &tables[&TableName::Summary], &tables[&TableName::Confirmed]);
        tables.insert(TableName::Answers, answers);
        tables.insert(TableName::Changes, changes);
        tables.retain(|_, table| table.rows().len() > 0);
        manifest.tables = tables.keys().copied().collect();
        Self { manifest, folder: None, tables }
    }

    /// Reads what [`Results::files`] wrote, in this release or an earlier one.
    pub fn read(folder: &Path) -> Result<Self, InputError> {
        let path = folder.join(MANIFEST_FILE);
        let bytes = std::fs::read(&path).map_err(|error| unreadable(&path, error))?;
        let stored = StoredManifest::parse(&bytes).map_err(|error| unreadable(&path, error))?;
        let mut tables = BTreeMap::new();
        for &name in stored.tables() {
            let path = folder.join(format!("{name}.parquet"));
            tables.insert(name, read_parquet(&path).map_err(|error| unreadable(&path, error))?);
        }
        let summary = tables.get(&TableName::Summary).unwrap_or(&NO_ROWS);
        let manifest = stored.into_current(summary).map_err(|error| unreadable(&path, error))?;
        Ok(Self { manifest, folder: Some(folder.to_owned()), tables })
    }

    /// The command that runs the experiment again with more `flags`, into the same folder and so over no other run.
    pub fn run_command(&self, flags: &[&str]) -> String {
        let arguments = &self.manifest.arguments;
        let mut words: Vec<String> =
            arguments.iter().cloned().chain(flags.iter().map(|&flag| flag.to_owned())).collect();
        if let Some(folder) = &self.folder {
            words.extend(lab_output::flags_for(folder, Path::new(arguments.first().map_or("", String::as_str))));
        }
        format!("lab run {}", command_line(words))
    }

    /// Every table as CSV and Parquet, then the manifest.
    pub fn files(&self) -> Vec<ResultFile<'_>> {
        let mut files = Vec::new();
        for &name in &self.manifest.tables {
            files.extend(self.frame(name).into_iter().flat_map(|data| ResultFile::of_table(&name.to_string(), data)));
        }
        files.push(ResultFile::of_manifest(&self.manifest));
        files
    }

    /// `None` for a table that has no rows.
    pub fn frame(&self, name: TableName) -> Option<&DataFrame> {
        self.tables.get(&name).map(Frame::data)
    }

    pub fn table(&self, name: TableName) -> &Frame {
        self.tables.get(&name).unwrap_or(&NO_ROWS)
    }

    pub fn rows(&self, name: TableName) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.table(name).rows()
    }

    pub fn row(&self, name: TableName, index: usize) -> Option<Row<'_>> {
        self.table(name).row(index)
    }

    /// The swept values on a row of a wide table, in the current language.
    pub fn variant_words(&self, row: Row<'_>) -> String {
        match self.manifest.cases.iter().find(|case| case.name == row.get(schema::CASE)) {
            Some(case) if !case.has_only_english_labels => Label::of_variant(case, |column| row.get(column)).words(),
            _ => row.get(schema::LABEL).to_owned(),
        }
    }

    /// The case and circumstances of a question, in the current language; empty when there are none.
    pub fn question_words(&self, answer: &AnswerInfo) -> String {
        let case = &self.manifest.cases[answer.case];
        match answer.variants.first().and_then(|id| self.row(TableName::Summary, id.0)) {
            Some(row) if !case.has_only_english_labels => {
                Label::of_question(case, answer.players, |column| row.get(column)).words()
            }
            _ => answer.english.clone(),
        }
    }
}

fn unreadable(path: &Path, cause: impl Display) -> InputError {
    InputError::new(tr!("cannot read {}: {cause}", "{} を読めません: {cause}", path.display()))
        .help(tr!(
            "give a folder such as results/NAME. `lab run` writes it again, and reuses the games it has",
            "results/NAME のようなフォルダを指定してください。`lab run` を実行すると、保存済みのゲームを再利用して作り直します"
        ))
}
