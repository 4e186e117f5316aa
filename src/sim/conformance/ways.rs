//! Every way to play a game must give the same one, since a run, its study and a replay each take another.

use lab_engine::{Fault, Measures, Outcome, Playable};
use lab_text::language::tr;

use crate::Series;
use crate::driver::{Via, can_go_unattended, drive_unattended};
use crate::ending_words;
use crate::replay::Narrator;
use crate::simulator::Simulator;

/// Holds each faster way to [`Game::apply`](lab_engine::Game::apply), move by move.
pub(super) fn check<G: Playable>(simulator: &mut Simulator<G>, series: &Series, index: u64) -> Result<(), Fault> {
    let by_apply = play_told(simulator, series, index, Via::Apply)?;
    let by_play_on = play_told(simulator, series, index, Via::PlayOn)?;
    let problem = &tr!(
        "`play_on` gave another game than `apply` does, move by move",
        "`play_on` の結果が、`apply` で1手ずつ進めた結果と違います"
    );
    require_same(&by_apply.story, &by_play_on.story, problem)?;
    require_same(&by_apply.ending, &by_play_on.ending, problem)?;

    let problem = &tr!(
        "the game went another way when its story was not told, as in a run",
        "実行時と同じく経過を記録せずに進めると、違う展開になりました"
    );
    require_same(&by_apply.ending, &play_untold(simulator, series, index)?, problem)?;

    if can_go_unattended(&simulator.agents) {
        let problem = &tr!(
            "played in one go, as in a run (`play_unattended`), the game went another way than move by move",
            "実行時と同じく一気に進める（`play_unattended`）と、1手ずつ進めたときと違う展開になりました"
        );
        require_same(&by_apply.ending, &play_unattended(simulator, series, index)?, problem)?;
    }
    Ok(())
}

/// The outcome, the scores, the rounds and the metrics, as lines that a fault can quote.
type EndSummary = Vec<String>;

struct Told {
    story: Vec<String>,
    ending: EndSummary,
}

fn play_told<G: Playable>(simulator: &mut Simulator<G>, series: &Series, index: u64, via: Via) -> Result<Told, Fault> {
    let mut narrator = Narrator::new(series.key.child(index).chance());
    let mut state = simulator.game.start(&mut narrator);
    let outcome = simulator.play_out(&mut state, simulator.roster.seats(series, index), &mut narrator, via)?;
    Ok(Told { story: narrator.lines, ending: ending(&simulator.game, &state, series, outcome)? })
}

fn play_untold<G: Playable>(simulator: &mut Simulator<G>, series: &Series, index: u64) -> Result<EndSummary, Fault> {
    let mut chance = series.key.child(index).chance();
    let mut state = simulator.game.start(&mut chance);
    let outcome = simulator.play_out(&mut state, simulator.roster.seats(series, index), &mut chance, Via::PlayOn)?;
    ending(&simulator.game, &state, series, outcome)
}

fn play_unattended<G: Playable>(simulator: &Simulator<G>, series: &Series, index: u64) -> Result<EndSummary, Fault> {
    let key = series.key.child(index);
    let slots = simulator.roster.slots(series, index);
    let mut chance = key.chance();
    let mut state = simulator.game.start(&mut chance);
    let outcome = drive_unattended(&simulator.game, &mut state, &simulator.agents, &slots, key, &chance)?;
    ending(&simulator.game, &state, series, outcome)
}

fn ending<G: Playable>(game: &G, state: &G::State, series: &Series, outcome: Outcome) -> Result<EndSummary, Fault> {
    // Where a game is cut off is no part of it: rules that play in one go do not count their questions.
    if outcome == Outcome::Capped {
        return Ok(vec![tr!("The game is capped", "打ち切り")]);
    }
    let mut metrics = MetricLines(Vec::new());
    game.measure(state, &mut metrics);
    let lines = ending_words(game, state, series.setup.players).into_iter().chain(metrics.0).collect();
    game.take_fault().map_or(Ok(lines), Err)
}

struct MetricLines(Vec<String>);

impl Measures for MetricLines {
    fn ratio(&mut self, total: f64, count: u32) {
        self.0.push(tr!("metric {} is {total} over {count}", "指標{}は {total} / {count}", self.0.len() + 1));
    }
}

/// Quotes the first line that differs.
fn require_same(expected: &[String], found: &[String], problem: &str) -> Result<(), Fault> {
    let same = expected.iter().zip(found).take_while(|(expected, found)| expected == found).count();
    if same == expected.len().max(found.len()) {
        return Ok(());
    }
    let quote =
        |lines: &[String]| lines.get(same).map_or(tr!("nothing", "なし"), |line| format!("\"{}\"", line.trim()));
    Err(Fault::new(tr!("{problem}: {} in place of {}", "{problem}: {}（本来は {}）", quote(found), quote(expected))))
}
