use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// An empty folder with one experiment in it, `x.toml`.
pub struct Lab(tempfile::TempDir);

pub struct Finished {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Finished {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Lab {
    pub fn new(experiment: &str) -> Self {
        let lab = Self(tempfile::tempdir().unwrap());
        lab.write("x.toml", experiment);
        lab
    }

    /// A folder with a script, and an experiment of it.
    pub fn scripted(script: &str, experiment: &str) -> Self {
        Self::studied(script, &format!("report.games = 0\n{experiment}"))
    }

    /// The same, with the design report.
    pub fn studied(script: &str, experiment: &str) -> Self {
        let lab = Self::new(&format!("game = 'g.luau'\n{experiment}"));
        lab.write("g.luau", script);
        lab
    }

    /// The answer to the first question, as the manifest stores it.
    pub fn answer(&self) -> serde_json::Value {
        serde_json::from_str::<serde_json::Value>(&self.read("results/x/manifest.json")).unwrap()["answers"][0].take()
    }

    /// A new folder in which the experiment has been run.
    #[track_caller]
    pub fn after(experiment: &str) -> Self {
        let lab = Self::new(experiment);
        lab.run(&[]);
        lab
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, text: impl AsRef<[u8]>) {
        fs::write(self.path(relative), text).unwrap();
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(assert_cmd::cargo::cargo_bin!("lab"));
        command.current_dir(self.0.path()).args(arguments);
        command
    }

    pub fn call(&self, arguments: &[&str]) -> Finished {
        self.command(arguments).output().unwrap().into()
    }

    #[track_caller]
    pub fn succeed(&self, arguments: &[&str]) -> Finished {
        let finished = self.call(arguments);
        assert_eq!(finished.status, Some(0), "{}", finished.err);
        finished
    }

    /// Calls it with `typed` at the keyboard, and gives what it printed.
    #[track_caller]
    pub fn type_in(&self, arguments: &[&str], typed: &str) -> String {
        let finished: Finished =
            assert_cmd::Command::from_std(self.command(arguments)).write_stdin(typed).output().unwrap().into();
        assert_eq!(finished.status, Some(0), "{}", finished.err);
        finished.out
    }

    /// Checks that it is refused as bad input, in these words.
    #[track_caller]
    pub fn refuse(&self, arguments: &[&str], expected: &[&str]) {
        let failed = self.call(arguments);
        assert_eq!((failed.status, failed.out.as_str()), (Some(2), ""), "{}", failed.err);
        assert!(expected.iter().all(|words| failed.err.contains(words)), "{expected:?} not in\n{}", failed.err);
        assert!(!failed.err.contains('\u{1b}'));
    }

    #[track_caller]
    pub fn run(&self, flags: &[&str]) -> Finished {
        self.succeed(&[&["run", "x.toml"], flags].concat())
    }

    /// `lab run x.toml` under a shell's `ulimit`.
    #[cfg(unix)]
    pub fn run_limited(&self, limit: &str, flags: &[&str]) -> Finished {
        let script = format!("trap '' XFSZ; ulimit {limit}; exec \"$0\" run x.toml \"$@\"");
        let mut shell = Command::new("sh");
        shell.current_dir(self.0.path()).args(["-c", &script]).arg(assert_cmd::cargo::cargo_bin!("lab")).args(flags);
        shell.output().unwrap().into()
    }

    pub fn table(&self, name: &str) -> Vec<Row> {
        self.csv(&format!("results/x/{name}.csv"))
    }

    pub fn csv(&self, path: &str) -> Vec<Row> {
        let text = self.read(path);
        let mut reader = csv::Reader::from_reader(text.strip_prefix('\u{feff}').expect("a byte-order mark").as_bytes());
        reader.deserialize().map(|row| Row(row.unwrap())).collect()
    }

    /// Every table and chart of the run.
    pub fn outputs(&self) -> BTreeMap<String, Vec<u8>> {
        files(&self.path("results/x"))
            .into_iter()
            .chain(files(&self.path("plots/x")))
            .filter(|(name, _)| name != ".files")
            .collect()
    }
}

/// The files directly in a folder.
pub fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    paths.map(|path| (path.file_name().unwrap().to_string_lossy().into_owned(), fs::read(path).unwrap())).collect()
}

pub fn shipped(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("experiments").join(name)).unwrap()
}

#[derive(Debug, PartialEq)]
pub struct Row(pub HashMap<String, String>);

impl Row {
    #[track_caller]
    pub fn text(&self, column: &str) -> &str {
        self.0.get(column).unwrap_or_else(|| panic!("no column {column}"))
    }

    #[track_caller]
    pub fn number(&self, column: &str) -> f64 {
        self.text(column).parse().unwrap()
    }

    /// Checks a figure against its exact value, within four standard errors.
    #[track_caller]
    pub fn assert_exactly(&self, column: &str, exact: f64) {
        self.assert_near(column, exact, 0.0, 1.0, 0.0);
    }

    #[track_caller]
    pub fn covers(&self, column: &str, exact: f64) -> bool {
        (self.number(&format!("{column}_low"))..=self.number(&format!("{column}_high"))).contains(&exact)
    }

    /// Checks a figure against a published one, within four standard errors of their difference.
    ///
    /// `their_games` is the published sample size, and `rounding` half of its last digit.
    #[track_caller]
    pub fn assert_near(&self, column: &str, published: f64, our_games: f64, their_games: f64, rounding: f64) {
        let ours = (self.number(&format!("{column}_high")) - self.number(&format!("{column}_low"))) / (2.0 * 1.96);
        let allowed = 4.0 * ours * (1.0 + our_games / their_games).sqrt() + rounding;
        let found = self.number(column);
        assert!((found - published).abs() <= allowed, "{column}: {found}, not {published} ± {allowed}");
    }
}

/// Checks that the intervals of independent rows hold the exact value 95% of the time, within three standard errors,
/// and that they are not so wide as to say nothing.
#[track_caller]
pub fn assert_coverage<'a>(rows: impl IntoIterator<Item = &'a Row>, column: &str, exact: f64) {
    let rows: Vec<&Row> = rows.into_iter().collect();
    let count = rows.len() as f64;
    assert!(count >= 200.0, "{column}: only {count} rows");
    let covered = rows.iter().filter(|row| row.covers(column, exact)).count() as f64 / count;
    assert!(covered >= 0.95 - 3.0 * (0.95 * 0.05 / count).sqrt(), "{column} covers {covered}");

    let mean = |figure: &dyn Fn(&Row) -> f64| rows.iter().map(|row| figure(row)).sum::<f64>() / count;
    let error = mean(&|row| (row.number(column) - exact).powi(2)).sqrt();
    let width = mean(&|row| row.number(&format!("{column}_high")) - row.number(&format!("{column}_low")));
    assert!(width < 2.0 * 2.0 * 1.96 * error, "{column}: intervals of {width} for an error of {error}");
}
