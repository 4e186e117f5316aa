//! A progress bar on a terminal, and plain lines anywhere else.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use lab_api::RunOptions;
use lab_run::Progress;
use lab_text::language::{Language, tr};
use lab_text::words::{Noun, grouped, rough_duration};

use super::console::{note, warn};
use super::interrupt::INTERRUPTED;

/// Where there is no bar, the first line of progress comes after this long. Later ones come less and less often.
const FIRST_LINE: Duration = Duration::from_secs(10);

pub(super) struct ConsoleProgress {
    bar: ProgressBar,
    /// While a solver works.
    solving: Mutex<Option<ProgressBar>>,
    quiet: bool,
    stage: Mutex<&'static str>,
    reused: AtomicU64,
    /// Games played on other machines that have yet to come back from the ledger.
    awaited: AtomicU64,
    /// How far into the present work the next line is due, in seconds.
    next_line: AtomicU64,
}

impl ConsoleProgress {
    /// A `quiet` one shows only notes and warnings.
    pub fn new(quiet: bool) -> Self {
        let bar = if quiet { ProgressBar::hidden() } else { ProgressBar::new(0) };
        let template = match Language::current() {
            Language::English => "{msg:12} {wide_bar} {human_pos}/{human_len} games, {rate}/s, {eta} left",
            Language::Japanese => "{msg:12} {wide_bar} {human_pos}/{human_len}ゲーム、毎秒{rate}、残り{eta_precise}",
        };
        let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            out.write_str(&grouped(state.per_sec() as u64)).unwrap_or_default()
        };
        bar.set_style(
            ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()).with_key("rate", rate),
        );
        Self {
            bar,
            solving: Mutex::default(),
            quiet,
            stage: Mutex::new(""),
            reused: AtomicU64::new(0),
            awaited: AtomicU64::new(0),
            next_line: AtomicU64::new(0),
        }
    }

    fn is_line_due(&self, elapsed: Duration) -> bool {
        let later = |due| (elapsed.as_secs() >= due).then(|| due + FIRST_LINE.as_secs().max(due / 4));
        self.next_line.fetch_update(Ordering::Relaxed, Ordering::Relaxed, later).is_ok()
    }

    fn tell_if_due(&self) {
        let elapsed = self.bar.elapsed();
        if !self.is_line_due(elapsed) {
            return;
        }
        let done = self.bar.position();
        let all = self.bar.length().unwrap_or(0).max(done);
        let left = rough_duration(elapsed.mul_f64((all - done) as f64 / done.max(1) as f64));
        let (done, all) = (grouped(done), grouped(all));
        note(&tr!("{done} of {all} games, and about {left} to go", "{all}ゲーム中{done}ゲーム、残り約{left}"));
    }

    /// Those of a run that reports here, and that Ctrl-C stops.
    pub fn options(&self) -> RunOptions<'_> {
        RunOptions::default().progress(self).interrupt(&INTERRUPTED)
    }
}

fn stage_words(name: &'static str) -> &'static str {
    match name {
        _ if Language::current() == Language::English => name,
        "search" => "探索",
        "run-off" => "決選",
        "confirmation" => "確認",
        "robustness" => "別条件",
        "study" => "分析",
        "training" => "学習",
        _ => name,
    }
}

impl Progress for ConsoleProgress {
    fn begin(&self, games: u64) {
        self.bar.set_length(games);
        self.bar.reset();
        self.next_line.store(FIRST_LINE.as_secs(), Ordering::Relaxed);
    }

    fn extend(&self, games: u64) {
        self.bar.inc_length(games);
    }

    fn stage(&self, name: &'static str) {
        if self.stage.lock().is_ok_and(|mut current| std::mem::replace(&mut *current, name) != name) {
            let name = stage_words(name);
            self.bar.set_message(name);
            if self.bar.is_hidden() && !self.quiet {
                note(&tr!("Playing: {name}", "プレイ中: {name}"));
            }
        }
    }

    fn played(&self, games: u64) {
        self.bar.inc(games);
        if self.bar.is_hidden() && !self.quiet {
            self.tell_if_due();
        }
    }

    fn played_elsewhere(&self, games: u64) {
        self.awaited.fetch_add(games, Ordering::Relaxed);
        self.played(games);
    }

    fn reused(&self, games: u64) {
        let awaited = self
            .awaited
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |awaited| Some(awaited.saturating_sub(games)));
        let games = games.saturating_sub(awaited.unwrap_or(0));
        self.reused.fetch_add(games, Ordering::Relaxed);
        self.bar.dec_length(games);
    }

    fn end(&self) {
        let played = Noun::Game.counted(self.bar.position());
        let seconds = self.bar.elapsed().as_secs_f64();
        self.bar.finish_and_clear();
        if !self.quiet {
            let reused = grouped(self.reused.load(Ordering::Relaxed));
            note(&tr!(
                "Played {played} in {seconds:.1} s, and reused {reused} from earlier runs.",
                "{played}を{seconds:.1}秒でプレイし、以前の実行から{reused}ゲームを再利用しました。"
            ));
        }
    }

    fn solving(&self, positions: u64, of: Option<u64>) {
        let (Ok(mut bar), false) = (self.solving.lock(), self.quiet) else { return };
        let bar = bar.get_or_insert_with(|| {
            self.next_line.store(FIRST_LINE.as_secs(), Ordering::Relaxed);
            ProgressBar::new_spinner()
        });
        let positions = grouped(positions) + &of.map_or(String::new(), |all| format!("/{}", grouped(all)));
        let words = tr!("Solving: {positions} positions", "解析中: {positions}局面");
        if bar.is_hidden() && self.is_line_due(bar.elapsed()) {
            note(&words);
        }
        bar.set_message(words);
    }

    fn end_solving(&self) {
        self.solving.lock().into_iter().filter_map(|mut bar| bar.take()).for_each(|bar| bar.finish_and_clear());
    }

    fn note(&self, message: &str) {
        self.bar.suspend(|| note(message));
    }

    fn warn(&self, message: &str) {
        self.bar.suspend(|| warn(message));
    }
}
