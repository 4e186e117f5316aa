//! The weights of the beam search's evaluation function.

/// How the end of a line of play is valued.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    pub(super) discount: f32,
    pub(super) ingredient: f32,
    pub(super) cap_tiers: bool,
    pub(super) potion: f32,
    pub(super) spell: f32,
    pub(super) balance: f32,
    pub(super) contested: f32,
    pub(super) ending: f32,
}
