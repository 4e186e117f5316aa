//! The answer to one question, in plain words.

mod checks;
mod choice;
mod doubts;
mod fairness;
mod figures;
mod picture;
mod rivals;
mod ruled_out;
mod single;
mod status;
mod strategies;
mod tags;
mod tuning;
mod unchanged;

use lab_experiment::Stage;
use lab_results::{Results, TableName};
use lab_text::language::tr;
use lab_text::words::{Noun, grouped};

use super::design;
use super::perfect_play::ExactAnswer;
use super::view::View;
use crate::passage::{Detail, Passage};

pub(crate) use checks::dead_rules;
pub(crate) use doubts::of_figures as doubts_about_players;
pub(crate) use fairness::remedy;

pub(crate) fn overview(results: &Results) -> String {
    let searched = results.manifest.games_in(Stage::Search);
    let games = Noun::Game.counted(searched);
    let variants = Noun::Variant.counted(results.rows(TableName::Summary).len() as u64);
    let checks = match results.manifest.games_played.saturating_sub(searched) {
        0 => String::new(),
        more => tr!(", and {} more to check the leaders", "、上位案の確認にさらに{}ゲーム", grouped(more)),
    };
    tr!(
        "{games} over {variants}{checks}. A range in brackets holds the true figure 95 times in 100.",
        "{variants}で{games}{checks}を実行しました。かっこ内は、本当の値が95%の確からしさで入る範囲です。"
    )
}

pub(crate) fn passages(view: &View<'_>, detail: Detail) -> Vec<Passage> {
    if !view.results.manifest.complete {
        return vec![Passage::Lead(tr!(
            "This run was interrupted, so it has no answer. Run it again to finish.",
            "実行が中断されたため、結論はありません。もう一度実行すると続きから再開します。"
        ))];
    }
    let mut passages = if view.results.manifest.is_settled_exactly(view.answer) {
        single::besides_fairness(view, detail)
    } else if let Some(best) = view.recommended().filter(|_| view.picks() && strategies::are_compared(view)) {
        [strategies::passages(view, best, detail), checks::robustness(view)].concat()
    } else if view.picks() {
        choice::passages(view, detail)
    } else {
        let mut passages =
            if view.has_choice() { picture::passages(view, detail) } else { single::passages(view, detail) };
        passages.extend(doubts::of_figures(view));
        passages.extend(checks::robustness(view));
        passages
    };
    passages.extend(tuning::refusals(view));
    passages.extend(checks::dead_rules(view));
    if let Some(exact) = ExactAnswer::of(view) {
        passages = exact.before(view, passages);
    }
    design::with_findings(view, detail, passages)
}
