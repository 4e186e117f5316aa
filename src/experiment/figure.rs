use crate::engine::{GameInfo, Seat, Unit};

/// Something estimated for every variant: a column of the results, which goals can name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Figure {
    SeatGap,
    SeatWinRate(Seat),
    AgentWinRate(String),
    Rounds,
    TieRate,
    CappedRate,
    ForfeitRate,
    MedianRounds,
    /// One of the game's own metrics, by position, and its seat if it has one for each.
    Metric(usize, Option<Seat>),
}

impl Figure {
    /// Every figure of tables of up to `players` with these agents, in column order.
    pub fn all<'a>(info: &GameInfo, players: usize, agents: impl IntoIterator<Item = &'a String>) -> Vec<Self> {
        let mut figures = vec![Self::SeatGap];
        figures.extend(Seat::all(players).map(Self::SeatWinRate));
        figures.extend(agents.into_iter().cloned().map(Self::AgentWinRate));
        figures.extend([Self::Rounds, Self::TieRate, Self::CappedRate, Self::ForfeitRate, Self::MedianRounds]);
        for (index, metric) in info.metrics.iter().enumerate() {
            if metric.per_seat {
                figures.extend(Seat::all(players).map(|seat| Self::Metric(index, Some(seat))));
            } else {
                figures.push(Self::Metric(index, None));
            }
        }
        figures
    }

    /// A column of the game's metrics that another figure, an agent's win rate or a fixed column could have too.
    pub fn clashing_metric(info: &GameInfo) -> Option<String> {
        const FIXED: [&str; 10] = [
            "variant",
            "case",
            "baseline",
            "label",
            "players",
            "games",
            "verdict",
            "recommended",
            "robustness",
            "target_miss",
        ];
        let mut seen: std::collections::HashSet<String> =
            FIXED.into_iter().chain(["worst_case"]).map(str::to_owned).collect();
        Self::all(info, *info.players.end(), []).into_iter().find_map(|figure| {
            let column = figure.column(info);
            let fresh = ["", "_low", "_high"].iter().all(|suffix| seen.insert(format!("{column}{suffix}")));
            (!fresh || (matches!(figure, Self::Metric(..)) && column.ends_with("_win_rate"))).then_some(column)
        })
    }

    /// Where a metric comes among those that a game of `players` reports; `None` for an absent seat.
    pub fn metric_place(&self, info: &GameInfo, players: usize) -> Option<usize> {
        let Self::Metric(index, seat) = self else { return None };
        let before: usize = info.metrics[..*index].iter().map(|metric| if metric.per_seat { players } else { 1 }).sum();
        Some(before + Some(seat.unwrap_or_default().index()).filter(|&offset| offset < players)?)
    }

    pub fn column(&self, info: &GameInfo) -> String {
        match self {
            Self::SeatGap => "seat_gap".to_owned(),
            Self::SeatWinRate(seat) => format!("seat{}_win_rate", seat.number()),
            Self::AgentWinRate(agent) => format!("{agent}_win_rate"),
            Self::Rounds => "rounds".to_owned(),
            Self::TieRate => "tie_rate".to_owned(),
            Self::CappedRate => "capped_rate".to_owned(),
            Self::ForfeitRate => "forfeit_rate".to_owned(),
            Self::MedianRounds => "median_rounds".to_owned(),
            Self::Metric(index, None) => info.metrics[*index].term.name.clone(),
            Self::Metric(index, Some(seat)) => format!("seat{}_{}", seat.number(), info.metrics[*index].term.name),
        }
    }

    pub fn unit(&self, info: &GameInfo) -> Unit {
        match self {
            Self::Rounds | Self::MedianRounds => Unit::Amount,
            Self::Metric(index, _) => info.metrics[*index].unit,
            _ => Unit::Rate,
        }
    }
}
