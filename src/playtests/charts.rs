//! The chart of real games beside simulated ones.

use indexmap::IndexMap;
use lab_report::charts::palette::{BLUE, GREY, RED};
use lab_report::charts::{Chart, Dot, DotRow, Dots, Heading, Panels, Shape, with_intervals};
use lab_text::language::{local, tr};

use crate::words::{PlaytestFindings, scale_of};
use crate::{FigureComparison, Quantity};

pub(crate) fn charts(findings: &PlaytestFindings<'_>) -> Vec<(String, Chart)> {
    vec![("playtests".to_owned(), chart(findings))]
}

/// Figures share a panel if they share this.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum PanelKind {
    Rate,
    Rounds,
    Score,
}

impl PanelKind {
    fn of(quantity: &Quantity) -> Self {
        match quantity {
            Quantity::Rate(_) => Self::Rate,
            Quantity::Rounds => Self::Rounds,
            Quantity::SeatScore(_) | Quantity::WinnerScore | Quantity::Margin => Self::Score,
        }
    }

    fn words(self) -> String {
        match self {
            Self::Rate => tr!("rate", "割合"),
            Self::Rounds => local("rounds"),
            Self::Score => local("score"),
        }
    }
}

fn chart(findings: &PlaytestFindings<'_>) -> Chart {
    let manifest = &findings.simulation.results.manifest;
    let shown = findings.shown();
    let mut legend = vec![(BLUE, tr!("real games", "実際のゲーム")), (GREY, tr!("simulated", "シミュレーション"))];
    if shown.iter().any(|figure| figure.disagrees()) {
        legend.insert(0, (RED, tr!("real games that disagree", "実際のゲーム（食い違いあり）")));
    }
    let mut panels: IndexMap<PanelKind, Dots> = IndexMap::new();
    for figure in shown {
        let axis = PanelKind::of(&figure.quantity);
        let empty = || Dots {
            rows: Vec::new(),
            axis: with_intervals(&axis.words()),
            scale: scale_of(figure),
            band: None,
            reference: None,
            legend: legend.clone(),
        };
        panels.entry(axis).or_insert_with(empty).rows.push(row(figure));
    }
    let about: Vec<String> = [local(&manifest.game.title)].into_iter().chain(findings.variants_used()).collect();
    let mut notes = vec![findings.doubt()];
    notes.extend(findings.not_shown());
    notes.extend(manifest.game.caveat.as_deref().map(local));
    let heading = Heading {
        kicker: manifest.title_words(),
        title: findings.headline(),
        subtitle: about.join(" · "),
        footer: Some(notes.join(" ")),
    };
    Chart { heading, shape: Shape::Panels(Panels(panels.into_values().collect())) }
}

fn row(figure: &FigureComparison) -> DotRow {
    DotRow {
        label: figure.quantity.words(),
        strong: figure.disagrees(),
        dots: vec![
            Dot { estimate: figure.real, colour: if figure.disagrees() { RED } else { BLUE } },
            Dot { estimate: figure.simulated, colour: GREY },
        ],
    }
}
