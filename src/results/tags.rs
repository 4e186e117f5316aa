//! The long tables of teams and tags.

use lab_engine::{Name, Seat};
use lab_experiment::Figure;
use lab_run::{SeatAdjusted, TagFigures};
use lab_sim::{Group, SeenNames};
use lab_stats::Confidence;

use super::Frame;
use super::long::{Long, TrialGames};
use crate::schema;

const CONFIDENCE: Confidence = Confidence::SINGLE;

#[derive(Clone, Copy)]
struct ValueRow<'a> {
    played: TrialGames<'a>,
    tagged: TagFigures<'a>,
}

impl<'a> Long<'a> {
    pub fn teams(&self) -> Frame {
        struct TeamRow<'a> {
            played: TrialGames<'a>,
            team: Name,
            games: u64,
        }
        let mut rows = Vec::new();
        for played in self.searched() {
            let tally = &played.observed.tally;
            for team in SeenNames::of(tally).teams() {
                rows.push(TeamRow { played, team, games: tally.wins_of(Group::Team(team)).games });
            }
        }
        let mut columns = self.variants.start_long(&rows, |row| row.played.variant());
        columns.add(schema::TEAM, |row| row.team.as_str());
        columns.add(schema::GAMES, |row| row.games);
        columns.add(schema::SHARE, |row| row.played.share(|tally| tally.wins_of(Group::Team(row.team)).games as f64));
        columns.add(schema::WIN_RATE, |row| self.estimate(row.played, &Figure::TeamWinRate(row.team)));
        columns.finish()
    }

    /// `seen` has the teams of the whole run.
    pub fn tags(&self, seen: &SeenNames) -> Frame {
        let info = self.plan.game.info();
        let rows: Vec<ValueRow<'a>> = self.searched().flat_map(|played| self.values_in(played)).collect();
        let is_of_seat = |row: &ValueRow<'_>| info.tag(row.tagged.tag).per_seat;
        let mut columns = self.variants.start_long(&rows, |row| row.played.variant());
        columns.add(schema::TAG, |row| info.tag(row.tagged.tag).name());
        columns.add(schema::TAG_OF, |row| if is_of_seat(row) { "seat" } else { "game" });
        columns.add(schema::TAG_VALUE, |row| row.tagged.value.as_str());
        columns.add(schema::GAMES, |row| row.tagged.sums().games);
        columns.add(schema::SEATS_PLAYED, |row| row.tagged.sums().seats);
        columns.add(schema::SHARE, |row| row.tagged.share(CONFIDENCE));
        columns.add(schema::SHARE_OF_GAMES, |row| row.tagged.share_of_games(CONFIDENCE));
        columns.add(schema::WIN_RATE, |row| row.tagged.win_rate(CONFIDENCE));
        columns.add(schema::EVENED_WIN_RATE, |row| {
            let evened = row.tagged.seat_adjusted(CONFIDENCE).filter(|evened| evened.has_every_seat && is_of_seat(row));
            evened.map(|evened| evened.rate)
        });
        for seat in Seat::all(self.most_players()) {
            columns.add(&schema::seat_win_rate(seat), |row| {
                row.played.win_rate(Group::TagInSeat(row.tagged.tag, row.tagged.value, seat))
            });
        }
        for team in seen.teams() {
            columns.add(&schema::team_win_rate(team.as_str()), |row| {
                row.played.win_rate(Group::TagOnTeam { tag: row.tagged.tag, value: row.tagged.value, team })
            });
        }
        columns.finish()
    }

    /// Each value of a seat tag against each that another side had.
    pub fn tag_matchups(&self) -> Frame {
        struct TagMatchup<'a> {
            own: ValueRow<'a>,
            opponent: Name,
            evened: SeatAdjusted,
        }
        let info = self.plan.game.info();
        let mut rows = Vec::new();
        for played in self.searched() {
            let values = self.values_in(played);
            for &own in values.iter().filter(|own| info.tag(own.tagged.tag).per_seat) {
                for other in values.iter().filter(|other| other.tagged.tag == own.tagged.tag) {
                    let opponent = other.tagged.value;
                    rows.extend(own.tagged.against(opponent, CONFIDENCE).map(|evened| TagMatchup {
                        own,
                        opponent,
                        evened,
                    }));
                }
            }
        }
        let mut columns = self.variants.start_long(&rows, |row| row.own.played.variant());
        columns.add(schema::TAG, |row| info.tag(row.own.tagged.tag).name());
        columns.add(schema::TAG_VALUE, |row| row.own.tagged.value.as_str());
        columns.add(schema::OPPONENT, |row| row.opponent.as_str());
        columns.add(schema::SEATS_PLAYED, |row| row.evened.seats_played);
        columns.add(schema::WIN_RATE, |row| Some(row.evened.rate));
        columns.add(schema::SEATS_EVENED, |row| row.evened.has_every_seat);
        columns.finish()
    }

    /// Every value of every tag that occurred in a trial.
    fn values_in(&self, played: TrialGames<'a>) -> Vec<ValueRow<'a>> {
        let info = self.plan.game.info();
        let seen = SeenNames::of(&played.observed.tally);
        let mut rows = Vec::new();
        for tag in info.tag_ids() {
            for value in seen.values(tag) {
                rows.push(ValueRow { played, tagged: TagFigures { observed: played.observed, info, tag, value } });
            }
        }
        rows
    }
}
