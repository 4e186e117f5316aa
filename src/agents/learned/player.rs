//! A player that has been trained.

use std::sync::Arc;

use lab_engine::{GameInfo, Settings, Stream};
use serde::{Deserialize, Serialize};

use super::file::{PlayerFileError, Unpacked, pack, unpack};
use super::layout::InputLayout;
use super::network::Network;
use super::policy::{PlaySettings, Policy};
use super::record::TrainingRecord;
use super::rows::{FIXED_ROWS, MEMBER_LAYER};
use super::vector::Vector;

#[derive(Debug)]
pub struct TrainedPlayer {
    pub origin: Origin,
    pub layout: InputLayout,
    pub policy: Policy,
    pub record: TrainingRecord,
    /// As it is saved.
    pub bytes: Arc<[u8]>,
    /// A hash of those.
    pub digest: u64,
}

/// The game that it was trained on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Origin {
    pub game: String,
    pub title: String,
    pub version: u64,
    pub players: usize,
    actions: Vec<String>,
    /// A hash of the rules of each variant, sorted.
    rules: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
struct PlayerHeader {
    origin: Origin,
    record: TrainingRecord,
    layout: InputLayout,
    #[serde(default)]
    style: PlaySettings,
}

fn hash_of(rules: &Settings) -> u32 {
    xxhash_rust::xxh3::xxh3_64(rules.0.to_string().as_bytes()) as u32
}

impl Origin {
    pub fn new(info: &GameInfo, players: usize, variants: &[&Settings]) -> Self {
        let mut rules: Vec<u32> = variants.iter().copied().map(hash_of).collect();
        rules.sort_unstable();
        rules.dedup();
        let actions = info.actions.iter().map(|action| action.name.clone()).collect();
        Self { game: info.name.clone(), title: info.title.clone(), version: info.version, players, actions, rules }
    }

    /// A script may have been renamed or retitled since, though hardly both. Nor would it have kept none of its
    /// actions.
    pub fn is_of(&self, info: &GameInfo) -> bool {
        let shares_an_action = info.actions.iter().any(|action| self.actions.contains(&action.name));
        let has_other_actions = !shares_an_action && !self.actions.is_empty() && !info.actions.is_empty();
        (self.title == info.title || self.game == info.name) && !has_other_actions
    }

    pub fn knows(&self, rules: &Settings) -> bool {
        self.rules.binary_search(&hash_of(rules)).is_ok()
    }
}

impl TrainedPlayer {
    pub fn new(origin: Origin, layout: InputLayout, policy: Policy, record: TrainingRecord) -> Self {
        let header = PlayerHeader { origin, record, layout, style: policy.style };
        let bytes = pack(&header, policy.networks()).into();
        Self::of_parts(header, policy, bytes)
    }

    /// One that plays at random. It stands in where an experiment is only checked.
    pub fn untrained() -> Self {
        let layout = InputLayout::default();
        let policy =
            Policy { actor: Network::new(&layout, &mut Stream::new(0)), critic: None, style: PlaySettings::default() };
        Self::new(Origin::default(), layout, policy, TrainingRecord::default())
    }

    /// The same player, but for any search.
    pub fn without_search(&self) -> Self {
        Self::new(self.origin.clone(), self.layout.clone(), self.policy.searching(0), self.record.clone())
    }

    pub fn read(bytes: Arc<[u8]>) -> Result<Self, PlayerFileError> {
        let Unpacked::<PlayerHeader> { version, mut header, mut rows } = unpack(&bytes)?;
        if version < 3 && rows.len() >= MEMBER_LAYER as usize {
            // Its network plays as it did, since the layers that it lacks are all zeros.
            header.layout.make_room(FIXED_ROWS - MEMBER_LAYER);
            let at = MEMBER_LAYER as usize;
            rows.splice(at..at, (MEMBER_LAYER..FIXED_ROWS).map(|_| Vector::ZERO));
        }
        let size = header.layout.rows();
        if !header.layout.is_sound() || ![size, 2 * size].contains(&rows.len()) {
            return Err(PlayerFileError::Damaged);
        }
        let critic = Some(Network { rows: rows.split_off(size) }).filter(|critic| !critic.rows.is_empty());
        let policy = Policy { actor: Network { rows }, critic, style: header.style };
        Ok(Self::of_parts(header, policy, bytes))
    }

    fn of_parts(PlayerHeader { origin, record, layout, .. }: PlayerHeader, policy: Policy, bytes: Arc<[u8]>) -> Self {
        Self { origin, layout, policy, record, digest: xxhash_rust::xxh3::xxh3_64(&bytes), bytes }
    }
}

impl PartialEq for TrainedPlayer {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}
