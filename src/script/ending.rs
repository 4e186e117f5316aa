//! All that is counted of a finished game, read from the VM in one call.

use std::cell::RefCell;
use std::io::Read;

use lab_engine::{GameInfo, Name, Rivalry, Seat, TagId, Value};
use mlua::Table;

const NUMBER_BYTES: usize = size_of::<f64>();

/// Where each result lies among the numbers that `driver.ending` writes. NaN stands for nil.
pub(crate) struct EndingLayout {
    /// Where each tag's values start.
    tags: Vec<usize>,
    first_metric: usize,
    length: usize,
}

/// The winners, the rounds, each seat's team, each tag's values, and then each metric's.
pub(crate) struct Ending(Vec<u8>);

/// The teams and the values of tags that the driver has numbered.
#[derive(Default)]
pub(crate) struct NumberedNames(RefCell<Vec<Name>>);

const WINNERS: usize = 0;
const ROUNDS: usize = 1;
const FIRST_TEAM: usize = 2;

impl EndingLayout {
    pub fn new(info: &GameInfo, players: usize) -> Self {
        let count = |per_seat: bool| if per_seat { players } else { 1 };
        let mut next = FIRST_TEAM + if info.rivalry == Rivalry::Teams { players } else { 0 };
        let mut tags = Vec::new();
        for tag in &info.tags {
            tags.push(next);
            next += count(tag.per_seat);
        }
        let length = next + info.metrics.iter().map(|metric| count(metric.per_seat)).sum::<usize>();
        Self { tags, first_metric: next, length }
    }

    /// What `driver.ending` takes.
    pub fn plan(&self, info: &GameInfo) -> Value {
        let entry = |name: &str, per_seat| Value::table([("name", name.into()), ("per_seat", Value::Bool(per_seat))]);
        Value::table([
            ("tags", Value::list(info.tags.iter().map(|tag| entry(tag.name(), tag.per_seat)))),
            ("metrics", Value::list(info.metrics.iter().map(|metric| entry(&metric.term.name, metric.per_seat)))),
            ("bytes", Value::Int((NUMBER_BYTES * self.length) as i64)),
        ])
    }

    pub fn read(&self, written: mlua::Buffer) -> Option<Ending> {
        let mut bytes = vec![0; NUMBER_BYTES * self.length];
        written.cursor().read_exact(&mut bytes).ok().map(|()| Ending(bytes))
    }

    pub fn team(seat: Seat) -> usize {
        FIRST_TEAM + seat.index()
    }

    /// For a tag of the game, the seat is the first.
    pub fn tag(&self, tag: TagId, seat: Seat) -> usize {
        self.tags[tag.index()] + seat.index()
    }

    pub fn metrics(&self) -> std::ops::Range<usize> {
        self.first_metric..self.length
    }
}

impl Ending {
    #[inline]
    pub fn number(&self, place: usize) -> Option<f64> {
        Some(f64::from_le_bytes(self.0.as_chunks().0[place])).filter(|number| !number.is_nan())
    }

    /// Seat 1 is the lowest bit.
    pub fn winners(&self) -> u32 {
        self.number(WINNERS).unwrap_or_default() as u32
    }

    pub fn rounds(&self) -> Option<f64> {
        self.number(ROUNDS)
    }

    pub fn name(&self, place: usize, known: &NumberedNames, in_vm: &Table) -> Option<Name> {
        known.get(self.number(place)? as usize, in_vm)
    }
}

impl NumberedNames {
    /// `number` counts from 1, as in the driver's list.
    fn get(&self, number: usize, in_driver: &Table) -> Option<Name> {
        let mut known = self.0.borrow_mut();
        while known.len() < number {
            let text: mlua::String = in_driver.raw_get(known.len() + 1).ok()?;
            known.push(text.to_string_lossy().as_str().into());
        }
        known.get(number.checked_sub(1)?).copied()
    }
}
