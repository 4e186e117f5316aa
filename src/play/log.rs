//! The log of a game at the keyboard: a line of JSON that says which game it is, then an entry a line.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use lab_experiment::{InputError, Plan, PlanSource, Point, QuestionId, VariantId};
use lab_output::try_lock;
use lab_text::language::tr;
use serde::{Deserialize, Serialize};

/// Version 1 had no `line_up`.
const FORMAT_VERSION: u64 = 2;

/// Which game a log is of. It holds the whole experiment, so editing that spoils no saved game.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct GameSpec {
    pub recipe: PlanSource,
    pub variant: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proposal: Option<ProposedVariant>,
    pub game: u64,
    /// `None` at a real table, and in a log of version 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line_up: Option<usize>,
    /// The person's seat, from 1. `None` at a real table, where every move is typed.
    pub seat: Option<usize>,
}

/// The settings of a variant that an optimiser proposed, which the experiment alone does not list.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ProposedVariant {
    pub question: QuestionId,
    pub point: Point,
}

impl ProposedVariant {
    pub fn of(plan: &Plan, id: VariantId) -> Option<Self> {
        let listed: usize = plan.questions.iter().map(|question| question.listed).sum();
        let variant = plan.variants.get(id.0).filter(|_| id.0 >= listed)?;
        Some(Self { question: variant.question, point: variant.point.clone() })
    }
}

#[derive(Serialize, Deserialize)]
struct Header {
    format_version: u64,
    #[serde(flatten)]
    spec: GameSpec,
}

pub(crate) struct LogFile {
    path: PathBuf,
    file: File,
}

/// What a log holds.
pub(crate) struct SavedGame {
    pub spec: GameSpec,
    pub entries: Vec<String>,
}

fn unusable(path: &Path, cause: impl std::fmt::Display) -> InputError {
    InputError::new(tr!("cannot use the log {}: {cause}", "ログ {} を使えません: {cause}", path.display()))
        .help(tr!("choose another file with --log", "--log で別のファイルを指定してください"))
}

/// The saved game, and the length of its whole lines. A last line that was cut short never took effect.
fn parse(path: &Path, bytes: &[u8]) -> Result<(Option<SavedGame>, usize), InputError> {
    if bytes.is_empty() {
        return Ok((None, 0));
    }
    let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let text = String::from_utf8_lossy(&bytes[..whole]);
    let mut lines = text.trim_start_matches('\u{feff}').lines();
    let header: Header = lab_output::parse_versioned(lines.next().unwrap_or_default().as_bytes(), FORMAT_VERSION)
        .map_err(|cause| {
            unusable(
                path,
                tr!(
                    "it is not a log that this lab can read ({cause})",
                    "この lab で読める形式ではありません（{cause}）"
                ),
            )
        })?;
    let entries = lines.filter(|line| !line.is_empty()).map(str::to_owned).collect();
    Ok((Some(SavedGame { spec: header.spec, entries }), whole))
}

impl LogFile {
    pub fn read(path: &Path) -> Result<SavedGame, InputError> {
        let bytes = std::fs::read(path).map_err(|error| unusable(path, error))?;
        parse(path, &bytes)?.0.ok_or_else(|| unusable(path, tr!("it is empty", "ファイルが空です")))
    }

    /// Locks the log, making it if need be.
    pub fn open(path: &Path) -> Result<(Self, Option<SavedGame>), InputError> {
        let failed = |error: io::Error| unusable(path, error);
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path).map_err(failed)?;
        if !try_lock(&file) {
            return Err(unusable(path, tr!("it is open in another terminal", "別のターミナルで開かれています")));
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(failed)?;
        let (saved, whole) = parse(path, &bytes)?;
        if whole < bytes.len() {
            // Through this handle, since on Windows the lock shuts out any other.
            file.set_len(whole as u64).map_err(failed)?;
            file.seek(SeekFrom::End(0)).map_err(failed)?;
        }
        Ok((Self { path: path.to_owned(), file }, saved))
    }

    /// Moves the saved game to the first free name of NAME.1.log, NAME.2.log..., and says which.
    pub fn set_aside(self) -> Result<(Self, PathBuf), InputError> {
        let Self { path, file } = self;
        drop(file);
        let free = (1..)
            .map(|number| path.with_extension(format!("{number}.log")))
            .find(|name| !name.exists())
            .unwrap_or_default();
        lab_output::rename(&path, &free).map_err(|error| unusable(&path, error))?;
        Ok((Self::open(&path)?.0, free))
    }

    pub fn begin(&mut self, spec: &GameSpec) -> io::Result<()> {
        self.append(&serde_json::to_string(&Header { format_version: FORMAT_VERSION, spec: spec.clone() })?)
    }

    /// Returns once the line is on the disk.
    pub fn append(&mut self, line: &str) -> io::Result<()> {
        self.file.write_all(format!("{line}\n").as_bytes()).and_then(|()| self.file.sync_data())
    }
}
