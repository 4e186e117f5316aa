//! The figures that the lab estimates, and the names of their columns.

use indexmap::IndexSet;
use lab_engine::{GameInfo, Name, Rivalry, Seat, TagId, Unit};
use lab_sim::SeenNames;

/// How the column of a card ends.
pub(crate) const USE_RATE: &str = "_use_rate";

/// Something estimated for every variant: a column of the results, which goals can name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Figure {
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
    TeamGap,
    TeamWinRate(Name),
    /// How often the table wins, when it has one side.
    WinRate,
    TagWinRate(TagId, Name),
    TagShare(TagId, Name),
    /// The share of players who take a card at least once in a game.
    CardUse(Name),
    TurnGap,
    /// Of whoever has this place in the order of play, from 0.
    TurnWinRate(usize),
    /// The gap of the seats or the teams. Where the start player varies, the larger of that and the turns' gap.
    FairnessGap,
    /// What the results hold under `rounds` for a script that has none.
    Decisions,
    MedianDecisions,
}

/// What some tables have between them, which decides their figures.
#[derive(Default)]
pub struct FigureScope<'a> {
    most_players: usize,
    has_solo_table: bool,
    agents: IndexSet<&'a String>,
    pub seen: SeenNames,
    /// Whether wins are counted from whoever starts too.
    pub has_turns: bool,
}

impl<'a> FigureScope<'a> {
    pub fn add_table(&mut self, players: usize, agents: &'a [String]) {
        self.most_players = self.most_players.max(players);
        self.has_solo_table |= players == 1;
        self.agents.extend(agents);
    }

    pub(crate) fn agents(&self) -> &IndexSet<&'a String> {
        &self.agents
    }
}

impl Figure {
    /// Every figure of these tables, in column order.
    pub fn all(info: &GameInfo, scope: &FigureScope<'_>) -> Vec<Self> {
        let mut figures = Vec::new();
        if info.rivalry == Rivalry::Teams {
            figures.push(Self::TeamGap);
            figures.extend(Self::of_teams(&scope.seen));
        }
        if info.rivalry == Rivalry::Cooperative {
            figures.push(Self::WinRate);
        }
        figures.push(Self::SeatGap);
        figures.extend(Seat::all(scope.most_players).map(Self::SeatWinRate));
        if scope.has_turns {
            figures.extend(Self::of_turns(scope.most_players));
        }
        figures.extend(scope.agents.iter().map(|&agent| Self::AgentWinRate(agent.clone())));
        figures.extend([Self::Rounds, Self::TieRate, Self::CappedRate, Self::ForfeitRate, Self::MedianRounds]);
        figures.extend(Self::metrics(info, scope.most_players));
        if scope.has_solo_table && info.rivalry != Rivalry::Cooperative {
            figures.push(Self::WinRate);
        }
        figures.extend(Self::of_tags(info, &scope.seen));
        figures.extend(scope.seen.cards().map(Self::CardUse));
        figures
    }

    /// The gap between those who play against each other: the teams, or else the seats.
    pub fn side_gap(info: &GameInfo) -> Self {
        if info.rivalry == Rivalry::Teams { Self::TeamGap } else { Self::SeatGap }
    }

    pub(crate) fn of_turns(players: usize) -> impl Iterator<Item = Self> {
        [Self::FairnessGap, Self::TurnGap].into_iter().chain((0..players).map(Self::TurnWinRate))
    }

    pub fn is_of_turns(&self) -> bool {
        matches!(self, Self::TurnGap | Self::TurnWinRate(_))
    }

    /// Whether it is a win rate, or a gap between some.
    pub fn is_of_wins(&self) -> bool {
        use Figure::{AgentWinRate, SeatWinRate, TagWinRate, TeamWinRate, TurnWinRate, WinRate};
        self.is_gap()
            || matches!(
                self,
                SeatWinRate(_) | AgentWinRate(_) | TeamWinRate(_) | WinRate | TagWinRate(..) | TurnWinRate(_)
            )
    }

    pub fn is_gap(&self) -> bool {
        matches!(self, Self::SeatGap | Self::TeamGap | Self::TurnGap | Self::FairnessGap)
    }

    pub(crate) fn of_teams(seen: &SeenNames) -> Vec<Self> {
        seen.teams().into_iter().map(Self::TeamWinRate).collect()
    }

    pub(crate) fn of_tags(info: &GameInfo, seen: &SeenNames) -> Vec<Self> {
        let mut figures = Vec::new();
        for tag in info.tag_ids() {
            let values = seen.values(tag);
            if Self::tag_can_win(info, tag) {
                figures.extend(values.iter().map(|&value| Self::TagWinRate(tag, value)));
            }
            figures.extend(values.iter().map(|&value| Self::TagShare(tag, value)));
        }
        figures
    }

    /// Whether a tag's values have win rates, at some table of the game.
    pub(crate) fn tag_can_win(info: &GameInfo, tag: TagId) -> bool {
        info.tag(tag).per_seat || info.rivalry.has_one_side(*info.players.start())
    }

    /// The game's own metrics, at tables of up to `players`.
    pub fn metrics(info: &GameInfo, players: usize) -> Vec<Self> {
        let mut figures = Vec::new();
        for (index, metric) in info.metrics.iter().enumerate() {
            if metric.per_seat {
                figures.extend(Seat::all(players).map(|seat| Self::Metric(index, Some(seat))));
            } else {
                figures.push(Self::Metric(index, None));
            }
        }
        figures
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
            Self::Rounds | Self::Decisions => "rounds".to_owned(),
            Self::TieRate => "tie_rate".to_owned(),
            Self::CappedRate => "capped_rate".to_owned(),
            Self::ForfeitRate => "forfeit_rate".to_owned(),
            Self::MedianRounds | Self::MedianDecisions => "median_rounds".to_owned(),
            Self::Metric(index, None) => info.metrics[*index].term.name.clone(),
            Self::Metric(index, Some(seat)) => format!("seat{}_{}", seat.number(), info.metrics[*index].term.name),
            Self::TurnGap => "turn_gap".to_owned(),
            Self::TurnWinRate(turn) => format!("turn{}_win_rate", turn + 1),
            Self::FairnessGap => "fairness_gap".to_owned(),
            Self::TeamGap => "team_gap".to_owned(),
            Self::TeamWinRate(team) => format!("team_{team}_win_rate"),
            Self::WinRate => "win_rate".to_owned(),
            Self::TagWinRate(tag, value) => format!("{}_{value}_win_rate", info.tag(*tag).name()),
            Self::TagShare(tag, value) => format!("{}_{value}_share", info.tag(*tag).name()),
            Self::CardUse(card) => format!("{card}{USE_RATE}"),
        }
    }

    pub fn unit(&self, info: &GameInfo) -> Unit {
        match self {
            Self::Rounds | Self::MedianRounds | Self::Decisions | Self::MedianDecisions => Unit::Amount,
            Self::Metric(index, _) => info.metrics[*index].unit,
            _ => Unit::Rate,
        }
    }
}
