//! Groups the file a batch at a time, and sums each group.

use std::collections::BTreeMap;

use lab_experiment::{InputError, Stage, VariantId};
use lab_expr::text_code;
use lab_results::{GameOutcome, Keyword, schema};
use lab_stats::Moments;
use lab_text::language::tr;
use lab_text::words::grouped;
use polars::prelude::{IntoGroupsType, PolarsResult, UInt64Chunked};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::batch::{FieldCells, GameBatch, SeatInGame};
use super::fields::FieldSource;
use super::figures::MeanFigure;
use super::file::{GameFile, RowGroup, SliceError};
use super::plan::SlicePlan;
use super::sums::{Counts, GroupSums, KeyCells, Sums, TrainingNumber, TrialKey, TrialSums};

const MOST_GROUPS: usize = 10_000;
/// So many batches are summed side by side, and then merged in order.
const WAVE: usize = 16;

pub(super) fn sum(file: &GameFile, plan: &SlicePlan) -> Result<Sums, SliceError> {
    let columns = plan.stored_columns();
    let sum_rows = |rows: &RowGroup| sum_batch(GameBatch::new(&file.read(rows, &columns)?, plan.seats)?, plan);
    let mut sums = Sums::default();
    for wave in file.batches().chunks(WAVE) {
        for part in wave.par_iter().with_max_len(1).map(sum_rows).collect::<Vec<_>>() {
            sums.merge(part?);
            ensure_few(sums.groups.len(), plan)?;
        }
    }
    Ok(sums)
}

fn sum_batch(batch: GameBatch, plan: &SlicePlan) -> Result<Sums, SliceError> {
    let selection = Selection::new(&batch, plan);
    let groups = selection.sum_groups()?;
    let trials = selection.sum_trials()?;
    Ok(Sums { groups, trials, texts: batch.texts })
}

fn ensure_few(groups: usize, plan: &SlicePlan) -> Result<(), InputError> {
    if groups <= MOST_GROUPS {
        return Ok(());
    }
    let names: Vec<&str> =
        plan.keys.iter().filter(|key| key.was_asked_for).map(|key| key.field.name.as_str()).collect();
    let by = if names.is_empty() { schema::VARIANT.to_string() } else { names.join(",") };
    Err(InputError::new(tr!(
        "slicing by `{by}` gives more than {} groups",
        "`{by}` で分けると、グループが{}個を超えます", grouped(MOST_GROUPS as u64))).help(
        tr!(
            "group by columns with few values, and take a range of a number with --where, as in \"rounds >= 10\". \
         Variants are kept apart, so in a large sweep choose some with --where, or add --pool",
            "値の種類が少ない列で分け、数の範囲は --where \"rounds >= 10\" のように絞ってください。案は別々に集計されるため、案が多いときは --where で選ぶか、--pool を付けてください"
        ),
    ))
}

/// The places that agree under every key. Each group keeps their order.
///
/// polars is given one 64-bit hash of the keys. It groups a column of numbers by generic code, which is optimised
/// with this crate, and several columns by code that is not.
fn group(places: &[SeatInGame], keys: &[FieldCells]) -> PolarsResult<Vec<Vec<SeatInGame>>> {
    let mut hashes = vec![0; places.len()];
    for key in keys {
        for (hash, &place) in hashes.iter_mut().zip(places) {
            *hash = xxh3_64_with_seed(&key.at(place).to_le_bytes(), *hash);
        }
    }
    if places.is_empty() {
        return Ok(Vec::new());
    }
    let groups = UInt64Chunked::from_vec("key".into(), hashes).group_tuples(false, true)?.into_idx();
    Ok(groups.all().iter().map(|rows| rows.iter().map(|&row| places[row as usize]).collect()).collect())
}

fn key_cells(keys: &[FieldCells], place: SeatInGame) -> KeyCells {
    keys.iter().map(|key| key.at(place).to_bits()).collect()
}

/// What the condition makes of one game.
#[derive(Clone, Copy, Default)]
struct ConditionResult {
    places_met: u8,
    is_undecided: bool,
}

/// The part of a batch that the plan takes.
struct Selection<'a> {
    batch: &'a GameBatch,
    plan: &'a SlicePlan,
    outcomes: &'a [f64],
    players: Vec<usize>,
    /// The games that the condition is put to.
    considered: Vec<SeatInGame>,
    /// The games, or the seats, that meet it.
    met: Vec<SeatInGame>,
    /// For each game of the batch.
    condition_results: Vec<ConditionResult>,
}

impl<'a> Selection<'a> {
    fn new(batch: &'a GameBatch, plan: &'a SlicePlan) -> Self {
        let search = text_code(Stage::Search.name());
        let stages = batch.column(schema::STAGE);
        let players = batch.players();
        let test = plan.condition.as_ref().map(|condition| condition.on(batch));
        let mut considered = Vec::new();
        let mut met = Vec::new();
        let mut condition_results = vec![ConditionResult::default(); batch.games];
        for game in (0..batch.games).filter(|&game| !plan.is_search_only || stages[game] == search) {
            considered.push(SeatInGame { game: game as u32, seat: 0 });
            for seat in 0..if plan.by_seat { players[game] } else { 1 } {
                let place = SeatInGame { game: game as u32, seat: seat as u32 };
                match test.as_ref().map_or(Some(true), |test| test.at(place)) {
                    Some(true) => {
                        met.push(place);
                        condition_results[game].places_met += 1;
                    }
                    Some(false) => {}
                    None => condition_results[game].is_undecided = true,
                }
            }
        }
        Self { batch, plan, outcomes: batch.column(schema::OUTCOME), players, considered, met, condition_results }
    }

    fn sum_groups(&self) -> Result<BTreeMap<KeyCells, GroupSums>, SliceError> {
        let keys: Vec<FieldCells> = self.plan.keys.iter().map(|key| self.batch.field(&key.field)).collect();
        let groups = group(&self.met, &keys)?;
        ensure_few(groups.len(), self.plan)?;
        let measured = self.measured(&self.plan.measures);
        let sum = |places: &[SeatInGame]| {
            let games = by_game(places);
            let own_and_all = games.iter().map(|own| (own.len() as f64, self.result(own[0]).places_met.into()));
            GroupSums {
                counts: self.count(games.iter().map(|own| own[0])),
                places: Moments::of(own_and_all),
                measures: self.measure(&games, &measured),
                trainings: BTreeMap::new(),
            }
        };
        let mut sums = BTreeMap::new();
        for places in groups {
            let mut own = sum(&places);
            if let Some(training) = self.training() {
                let parts = group(&places, std::slice::from_ref(&training))?;
                own.trainings = parts.iter().map(|part| (training.at(part[0]) as TrainingNumber, sum(part))).collect();
            }
            sums.insert(key_cells(&keys, places[0]), own);
        }
        Ok(sums)
    }

    fn training(&self) -> Option<FieldCells> {
        self.plan.training.as_ref().map(|field| self.batch.field(field))
    }

    fn sum_trials(&self) -> PolarsResult<BTreeMap<TrialKey, TrialSums>> {
        let [variants, stages, tables] =
            [FieldSource::of(schema::VARIANT), FieldSource::of(schema::STAGE), FieldSource::of(schema::ROBUSTNESS)]
                .map(|source| self.batch.numbers(&source));
        let fixed: Vec<FieldCells> = self.plan.fixed_keys().map(|key| self.batch.field(&key.field)).collect();
        let measured = self.measured(&self.plan.audited);
        let mut sums: BTreeMap<TrialKey, TrialSums> = BTreeMap::new();
        let training = self.training();
        let keys: Vec<FieldCells> =
            [variants.clone(), stages.clone(), tables].into_iter().chain(training.clone()).collect();
        for games in group(&self.considered, &keys)? {
            let first = games[0];
            let key = TrialKey {
                variant: VariantId(variants.at(first) as usize),
                is_search: stages.at(first) == text_code(Stage::Search.name()),
                players: self.players[first.game as usize],
                fixed: key_cells(&fixed, first),
                training: training.as_ref().map(|cells| cells.at(first) as TrainingNumber),
            };
            let met = || games.iter().copied().filter(|&game| self.result(game).places_met > 0);
            let places_met = met().map(|game| f64::from(self.result(game).places_met));
            sums.entry(key).or_default().merge(&TrialSums {
                considered: games.len() as u64,
                undecided: games.iter().filter(|&&game| self.result(game).is_undecided).count() as u64,
                met: self.count(met()),
                places: Moments::of(places_met.map(|places| (places, places))),
                audited: self.measure(&by_game(&games), &measured),
            });
        }
        Ok(sums)
    }

    fn result(&self, place: SeatInGame) -> ConditionResult {
        self.condition_results[place.game as usize]
    }

    fn count(&self, games: impl Iterator<Item = SeatInGame>) -> Counts {
        let [capped, forfeited] =
            [GameOutcome::Capped, GameOutcome::Forfeited].map(|outcome| text_code(outcome.keyword()));
        let mut counts = Counts::default();
        for outcome in games.map(|place| self.outcomes[place.game as usize]) {
            counts.games += 1;
            counts.capped += u64::from(outcome == capped);
            counts.forfeited += u64::from(outcome == forfeited);
        }
        counts
    }

    fn measured(&self, measures: &[MeanFigure]) -> Vec<MeanCells> {
        let cells = |measure: &MeanFigure| MeanCells {
            values: self.batch.numbers(&measure.values),
            counts: measure.counts.as_ref().map(|counts| self.batch.numbers(counts)),
        };
        measures.iter().map(cells).collect()
    }

    /// Over those of the games that finished.
    fn measure(&self, games: &[&[SeatInGame]], measured: &[MeanCells]) -> Vec<Moments> {
        let finished = text_code(GameOutcome::Finished.keyword());
        let mut games = games.to_vec();
        games.retain(|places| self.outcomes[places[0].game as usize] == finished);
        measured.iter().map(|cells| Moments::of(games.iter().filter_map(|places| cells.of_game(places)))).collect()
    }
}

/// The places of each game, which is the sampling unit.
fn by_game(places: &[SeatInGame]) -> Vec<&[SeatInGame]> {
    places.chunk_by(|a, b| a.game == b.game).collect()
}

/// A measure's cells in one batch.
struct MeanCells {
    values: FieldCells,
    counts: Option<FieldCells>,
}

impl MeanCells {
    /// The total and the count that these places of one game give, if they give any. What is measured once a
    /// game counts once.
    #[inline]
    fn of_game(&self, places: &[SeatInGame]) -> Option<(f64, f64)> {
        let places = if matches!(self.values, FieldCells::OfSeat(_)) { places } else { &places[..1] };
        let mut total = 0.0;
        let mut count = 0.0;
        for &place in places {
            let value = self.values.at(place);
            let weight = self.counts.as_ref().map_or(1.0, |counts| counts.at(place));
            if value.is_finite() {
                total += value * weight;
                count += weight;
            }
        }
        (count > 0.0).then_some((total, count))
    }
}
