//! The seats, the turns or the teams of a variant, and how evenly they win.

use indexmap::IndexSet;
use lab_engine::Rivalry;
use lab_results::{FigureName, NoVerdict, Row, Sense, schema};
use lab_stats::{Confidence, Estimate, Verdict};
use lab_text::language::tr;
use lab_text::words::seat_words;

use super::numbers::Scale;
use super::terms::{comma_list, team_words};
use super::turns::{turn_words, whoever_goes};
use super::view::View;

/// With more teams than this, a sentence gives only the best and the worst.
const MOST_TEAMS_NAMED: usize = 4;

/// Which sides are compared.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum SideKind {
    Seats,
    /// The places in the order of play, where the start player varies.
    Turns,
    Teams,
    /// In each variant, the turns or else the seats or teams, whichever are less even. No [`Balance`] has this kind.
    LeastEven,
}

/// A seat, a turn or a team.
#[derive(Clone)]
pub(crate) struct Side {
    /// Its place among the table's seats or turns, or among the run's teams. It decides its colour.
    pub place: usize,
    pub name: String,
    pub figure: FigureName,
    pub rate: Estimate,
    pub fair_share: f64,
}

/// How the sides of one variant fare.
pub(crate) struct Balance {
    pub side_kind: SideKind,
    /// In their own order. There is at least one.
    pub sides: Vec<Side>,
    /// `None` with one team, or with `team_targets` for other teams than these.
    pub gap: Option<Estimate>,
    /// `None` where the games cannot say.
    pub verdict: Option<Verdict>,
    pub has_targets: bool,
    /// Whether it is open because the trained players disagree, or are beaten.
    pub is_disputed: bool,
    /// Whether the run counts turns apart from seats.
    has_turns: bool,
}

impl SideKind {
    pub fn gap(self) -> FigureName {
        match self {
            Self::Seats => FigureName::SeatGap,
            Self::Turns => FigureName::TurnGap,
            Self::Teams => FigureName::TeamGap,
            Self::LeastEven => FigureName::FairnessGap,
        }
    }
}

impl Side {
    fn excess(&self) -> f64 {
        self.rate.value - self.fair_share
    }
}

impl View<'_> {
    pub fn has_one_side(&self) -> bool {
        self.results.manifest.game.rivalry.has_one_side(self.answer.players)
    }

    /// What a variant's `verdict` is about.
    pub fn main_side_kind(&self) -> SideKind {
        if self.has_turns() { SideKind::LeastEven } else { self.rivals() }
    }

    fn has_turns(&self) -> bool {
        self.results.manifest.column_of(&FigureName::TurnGap).is_some()
    }

    /// Those who play against each other.
    fn rivals(&self) -> SideKind {
        if self.results.manifest.game.rivalry == Rivalry::Teams { SideKind::Teams } else { SideKind::Seats }
    }

    /// The turns' gap, unless the verdict leaves it out, as where `team_targets` already say how the starter fares.
    fn judged_turn_gap(&self, row: Row<'_>) -> Option<Estimate> {
        let judged = self.figure(row, &FigureName::FairnessGap)?;
        self.figure(row, &FigureName::TurnGap).filter(|gap| gap.value <= judged.value && gap.high <= judged.high)
    }

    /// The verdict on one of a variant's gaps.
    pub fn verdict_of(&self, row: Row<'_>, gap: Estimate) -> Verdict {
        let rates = [FigureName::CappedRate, FigureName::ForfeitRate].map(|name| self.figure(row, &name));
        gap.verdict_despite(rates.iter().flatten().map(|rate| rate.value).sum(), self.goal.tolerance)
    }

    /// The sides that decide a variant's verdict.
    fn least_even(&self, row: Row<'_>) -> SideKind {
        let rivals = self.rivals();
        let (Some(of_turns), Some(of_rivals)) = (self.judged_turn_gap(row), self.figure(row, &rivals.gap())) else {
            return rivals;
        };
        let turns_decide = match [of_turns, of_rivals].map(|gap| gap.verdict(self.goal.tolerance)) {
            [Verdict::Unfair, Verdict::Unfair] => of_turns.value >= of_rivals.value,
            // Seats with no aims of their own are the least worth a word.
            [turns, others] if turns == others => rivals == SideKind::Seats && self.goal.seat_targets.is_none(),
            [turns, others] => turns == Verdict::Unfair || others == Verdict::Fair,
        };
        if turns_decide { SideKind::Turns } else { rivals }
    }

    /// The kind of side whose gap is the goal's figure, if one is.
    pub fn goal_side_kind(&self) -> Option<SideKind> {
        [SideKind::Seats, SideKind::Turns, SideKind::Teams, SideKind::LeastEven]
            .into_iter()
            .find(|side_kind| self.goal.is_about(&side_kind.gap()))
    }

    /// Whether variants have a `verdict`, and are ranked by the very figure that it is about.
    pub fn is_ranked_by_verdict(&self) -> bool {
        self.goal_side_kind() == Some(self.main_side_kind())
            && self.goal.limit().is_some()
            && !self.goal.worst_case
            && self.answer.no_verdict.is_none()
    }

    /// Why a variant has no verdict. A sweep can hold variants with one and without.
    pub fn no_verdict(&self, row: Row<'_>) -> Option<NoVerdict> {
        // The answer's reason is that of one variant, and this one shows in the rates of any.
        let seats = self.seats(row);
        if !self.has_one_side() && !seats.is_empty() && seats.iter().all(|seat| seat.rate.value == 0.0) {
            return Some(NoVerdict::NobodyWins);
        }
        self.answer.no_verdict.filter(|reason| *reason != NoVerdict::NobodyWins && row.get(schema::VERDICT).is_none())
    }

    /// The win rate of a seat that is no better or worse than the others. Allies do not divide a win.
    pub fn even_share(&self, row: Row<'_>) -> f64 {
        let divided = 1.0 / self.answer.players as f64;
        if self.results.manifest.game.rivalry == Rivalry::Seats {
            return divided;
        }
        let rates = (1..=self.answer.players).filter_map(|seat| self.figure(row, &FigureName::SeatWinRate { seat }));
        rates.map(|rate| rate.value).sum::<f64>() * divided
    }

    /// `None` for a table of one side, or before any game has finished.
    pub fn balance(&self, side_kind: SideKind, row: Row<'_>) -> Option<Balance> {
        let gap = self.figure(row, &side_kind.gap());
        let (sides, has_targets) = match side_kind {
            SideKind::LeastEven => return self.balance(self.least_even(row), row),
            SideKind::Turns => (self.turns(row), false),
            SideKind::Seats => (self.seats(row), self.goal.seat_targets.is_some()),
            SideKind::Teams => (self.teams(row), self.goal.team_targets.is_some() && gap.is_some()),
        };
        let mut verdict = row.get(schema::VERDICT).filter(|_| gap.is_some());
        if side_kind != self.least_even(row) {
            verdict = row.get(schema::VERDICT).and(gap).map(|gap| self.verdict_of(row, gap));
        }
        let disagree = || {
            self.answer.disagreement.is_some() && self.goal.sense == Sense::Fairness && self.spread_words(row).is_some()
        };
        let is_disputed =
            self.no_verdict(row) == Some(NoVerdict::Beaten) || verdict == Some(Verdict::Undecided) && disagree();
        let balance = Balance { side_kind, sides, gap, verdict, has_targets, is_disputed, has_turns: self.has_turns() };
        (!self.has_one_side() && !balance.sides.is_empty()).then_some(balance)
    }

    /// The side that is shown to be favoured, if the goal is about a gap.
    pub fn favoured(&self, row: Row<'_>) -> Option<String> {
        let balance = self.balance(self.goal_side_kind()?, row).filter(|it| it.gap.is_some_and(|gap| gap.low > 0.0))?;
        Some(balance.ranked().first()?.name.clone())
    }

    /// A gap with the side that it favours: "12.8 points, in favour of seat 1".
    pub fn with_favoured(&self, row: Row<'_>, gap: String) -> String {
        self.favoured(row).map_or(gap.clone(), |side| tr!("{gap} in favour of {side}", "{gap}（{side}が有利）"))
    }

    /// The balances that are worth a word: the goal's first, then the verdict's. Teams always are, and the rest only
    /// when they clearly matter.
    pub fn balances(&self, row: Row<'_>) -> Vec<Balance> {
        let is_unfair = |gap: Option<Estimate>| {
            row.get(schema::VERDICT).and(gap).is_some_and(|gap| self.verdict_of(row, gap) == Verdict::Unfair)
        };
        let has_teams = self.rivals() == SideKind::Teams;
        let of_seats = self.figure(row, &FigureName::SeatGap);
        let of_turns = self.figure(row, &FigureName::TurnGap);
        // In a variant that one seat always starts, the seats and the turns say the same.
        let start_varies = of_seats.map(|gap| gap.value) != of_turns.map(|gap| gap.value);
        let seats_matter =
            if has_teams { self.dealt_seats_are_uneven(row) } else { start_varies && is_unfair(of_seats) };
        let wanted = [
            self.goal_side_kind().filter(|&side_kind| side_kind != SideKind::LeastEven),
            Some(self.least_even(row)),
            has_teams.then_some(SideKind::Teams),
            (start_varies && is_unfair(self.judged_turn_gap(row))).then_some(SideKind::Turns),
            seats_matter.then_some(SideKind::Seats),
        ];
        let side_kinds: IndexSet<SideKind> = wanted.into_iter().flatten().collect();
        side_kinds.into_iter().filter_map(|side_kind| self.balance(side_kind, row)).collect()
    }

    /// A seat that keeps to one team wins exactly as that team does, and so tells nothing more.
    fn dealt_seats_are_uneven(&self, row: Row<'_>) -> bool {
        let teams = self.teams(row);
        let mut dealt = self.seats(row);
        dealt.retain(|seat| teams.iter().all(|team| team.rate.value != seat.rate.value));
        let confidence = Confidence::SINGLE.across(dealt.len());
        let rates: Vec<_> = dealt.iter().map(|seat| seat.rate.at(confidence)).collect();
        let gap = lab_stats::gap_of_rates(&rates, &vec![0.0; rates.len()]);
        row.get(schema::VERDICT).is_some() && gap.is_some_and(|gap| self.verdict_of(row, gap) == Verdict::Unfair)
    }

    fn seats(&self, row: Row<'_>) -> Vec<Side> {
        let even = self.even_share(row);
        let mut seats = Vec::new();
        for place in 0..self.answer.players {
            let figure = FigureName::SeatWinRate { seat: place + 1 };
            let Some(rate) = self.figure(row, &figure) else { break };
            let target = self.goal.seat_targets.as_ref().and_then(|targets| targets.get(place));
            seats.push(Side { place, name: seat_words(place + 1), figure, rate, fair_share: *target.unwrap_or(&even) });
        }
        seats
    }

    fn turns(&self, row: Row<'_>) -> Vec<Side> {
        let fair_share = self.even_share(row);
        let side = |place: usize| {
            let figure = FigureName::TurnWinRate { turn: place + 1 };
            Some(Side { place, name: turn_words(place + 1), rate: self.figure(row, &figure)?, figure, fair_share })
        };
        (0..self.answer.players).map_while(side).collect()
    }

    fn teams(&self, row: Row<'_>) -> Vec<Side> {
        let played = self.team_rates(row);
        let even = played.iter().map(|team| team.rate.value).sum::<f64>() / played.len() as f64;
        let targets = self.goal.team_targets.as_ref().filter(|_| self.figure(row, &FigureName::TeamGap).is_some());
        let side = |&TeamRate { place, team, rate }: &TeamRate<'_>| Side {
            place,
            name: team_words(team),
            figure: FigureName::TeamWinRate { team: team.to_owned() },
            rate,
            fair_share: *targets.and_then(|targets| targets.get(team)).unwrap_or(&even),
        };
        played.iter().map(side).collect()
    }

    /// The teams that played in a variant.
    pub fn team_rates(&self, row: Row<'_>) -> Vec<TeamRate<'_>> {
        let mut played = Vec::new();
        for (place, team) in self.results.manifest.teams().into_iter().enumerate() {
            let rate = self.figure(row, &FigureName::TeamWinRate { team: team.to_owned() });
            played.extend(rate.map(|rate| TeamRate { place, team, rate }));
        }
        played
    }
}

pub(crate) struct TeamRate<'a> {
    place: usize,
    /// As the game names it.
    pub team: &'a str,
    rate: Estimate,
}

impl Balance {
    /// From the furthest above its fair share to the furthest below.
    pub fn ranked(&self) -> Vec<&Side> {
        let mut sides: Vec<_> = self.sides.iter().collect();
        sides.sort_by(|a, b| a.excess().total_cmp(&b.excess()));
        sides.reverse();
        sides
    }

    /// "seat 2 wins 27.9%, seat 3 only 21.4%". Sides are singled out only when the games tell them apart.
    pub fn finding(&self) -> String {
        let is_level = self.gap.is_some_and(|gap| gap.low <= 0.0);
        match self.side_kind {
            SideKind::Turns | SideKind::LeastEven if is_level => {
                tr!("no place in the order of play is clearly favoured", "はっきり有利な行動順はありません")
            }
            SideKind::Turns | SideKind::LeastEven => self.turn_extremes(),
            SideKind::Seats if is_level => tr!("no seat is clearly favoured", "はっきり有利な手番はありません"),
            SideKind::Seats => self.seat_extremes(),
            SideKind::Teams if is_level && self.sides.len() > MOST_TEAMS_NAMED => {
                tr!("no team is clearly favoured", "はっきり有利なチームはありません")
            }
            SideKind::Teams => self.team_rates(),
        }
    }

    fn seat_extremes(&self) -> String {
        let seats = self.ranked();
        let [first, last] = [seats[0], seats[seats.len() - 1]];
        let best = first.place + 1;
        let worst = last.place + 1;
        let high = Scale::Percent.value(first.rate);
        let low = Scale::Percent.value(last.rate);
        if self.has_targets {
            tr!(
                "seat {best} is above its target at {high}, seat {worst} below at {low}",
                "{best}番手は{high}で目標より高く、{worst}番手は{low}で目標より低くなっています"
            )
        } else if self.verdict == Some(Verdict::Unfair) {
            tr!(
                "seat {best} wins {high}, seat {worst} only {low}",
                "{best}番手の勝率は{high}ですが、{worst}番手は{low}しかありません"
            )
        } else {
            tr!("seat {best} wins {high}, seat {worst} {low}", "{best}番手の勝率は{high}、{worst}番手は{low}です")
        }
    }

    /// "whoever starts wins 65%, whoever goes 2nd only 35%".
    fn turn_extremes(&self) -> String {
        let turns = self.ranked();
        // Allies win alike, and the earliest of them speaks for the rest.
        let earliest = |like: &Side| self.sides.iter().position(|turn| turn.rate.value == like.rate.value);
        let [first, last] = [turns[0], turns[turns.len() - 1]].map(|turn| &self.sides[earliest(turn).unwrap_or(0)]);
        let [best, worst] = [first, last].map(|turn| whoever_goes(turn.place + 1));
        let [high, low] = [first, last].map(|turn| Scale::Percent.value(turn.rate));
        if self.verdict == Some(Verdict::Unfair) {
            tr!("{best} wins {high}, {worst} only {low}", "{best}の勝率は{high}ですが、{worst}は{low}しかありません")
        } else {
            tr!("{best} wins {high}, {worst} wins {low}", "{best}の勝率は{high}、{worst}は{low}です")
        }
    }

    /// "red wins 51.7%, blue 48.3%".
    pub fn team_rates(&self) -> String {
        let mut teams = self.ranked();
        let between = if teams.len() > MOST_TEAMS_NAMED { teams.drain(1..teams.len() - 1).count() } else { 0 };
        let mut parts = Vec::new();
        for Side { name, rate, fair_share, .. } in teams {
            let mut rate = Scale::Percent.value(*rate);
            if self.has_targets {
                rate += &tr!(" (the aim is {})", "（目標は{}）", Scale::Percent.exact(*fair_share));
            }
            parts.push(if parts.is_empty() {
                tr!("{name} wins {rate}", "{name}の勝率は{rate}")
            } else if name.ends_with(char::is_numeric) {
                // "team 2 40%" would run two numbers together.
                tr!("{name} wins {rate}", "{name}は{rate}")
            } else {
                tr!("{name} {rate}", "{name}は{rate}")
            });
        }
        parts.extend((between > 0).then(|| tr!("with {between} more between", "ほか{between}チームはその間")));
        tr!("{}", "{}です", comma_list(&parts))
    }

    /// "The teams are uneven", or "Turn order is fair".
    pub fn verdict_words(&self) -> String {
        match (self.side_kind, self.verdict) {
            (SideKind::Teams, _) if self.is_disputed => {
                tr!("Whether the teams are even is not known", "チームが互角かどうかは分かりません")
            }
            (SideKind::Seats, _) if self.has_turns => self.verdict_on(&tr!("The seating", "席による条件")),
            (SideKind::Seats | SideKind::Turns | SideKind::LeastEven, _) => {
                self.verdict_on(&tr!("Turn order", "手番順"))
            }
            (SideKind::Teams, None) => tr!("The teams get no verdict", "チームのバランスは判定できません"),
            (SideKind::Teams, Some(verdict)) if self.has_targets => match verdict {
                Verdict::Fair => tr!("The teams win as intended", "チームの勝率は目標どおりです"),
                Verdict::Unfair => tr!("The teams do not win as intended", "チームの勝率は目標から外れています"),
                Verdict::Undecided => tr!(
                    "The teams are not yet shown to win as intended",
                    "チームの勝率が目標どおりかは、まだ言えません"
                ),
            },
            (SideKind::Teams, Some(Verdict::Fair)) => tr!("The teams are even", "チームは互角です"),
            (SideKind::Teams, Some(Verdict::Unfair)) => tr!("The teams are uneven", "チームは互角ではありません"),
            (SideKind::Teams, Some(Verdict::Undecided)) => {
                tr!("The teams are not shown to be even or uneven", "チームが互角かどうかは、まだ言えません")
            }
        }
    }

    /// The verdict, in a sentence that begins with `subject`.
    pub fn verdict_on(&self, subject: &str) -> String {
        match self.verdict {
            _ if self.is_disputed => {
                tr!("Whether {} is fair is not known", "{}が公平かどうかは分かりません", subject.to_lowercase())
            }
            Some(Verdict::Fair) => tr!("{subject} is fair", "{subject}は公平です"),
            Some(Verdict::Unfair) => tr!("{subject} is unfair", "{subject}は不公平です"),
            Some(Verdict::Undecided) => {
                tr!("{subject} is not shown to be fair or unfair", "{subject}は、公平とも不公平ともまだ言えません")
            }
            None => tr!("{subject} gets no verdict", "{subject}については判定できません"),
        }
    }
}
