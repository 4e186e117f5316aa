//! Checks a layout that has come from a file.

use lab_engine::Observation;

use super::grid::GridLayer;
use super::layout::{InputLayout, MOST_ROWS};
use super::layout_node::LayoutNode;
use super::relations::{MovePlace, PlaceInLayer, Price, Purse};
use super::rows::FIXED_ROWS;
use super::slot::{InputSlot, SlotEncoding, SlotId};

impl InputLayout {
    /// Whether everything in it points within it.
    pub fn is_sound(&self) -> bool {
        let fits = |first: u32, count: u32| first.saturating_add(count) <= self.rows;
        let is_known = |slot: &SlotId| (slot.0 as usize) < self.slots.len();
        let is_stray = |node: &LayoutNode| !node.own_slots().all(|slot| is_known(&slot));
        let is_sound_layer = |GridLayer { shape, codes, seats, .. }: &GridLayer| {
            [shape.width, shape.height].iter().all(|side| (3..=1000).contains(side))
                && (seats + 1..=Observation::CODES_OF_A_CELL).contains(codes)
        };
        let is_sound_place = |place: &MovePlace| {
            let is_within = |it: &PlaceInLayer| {
                self.layers
                    .get(it.layer)
                    .is_some_and(|layer| layer.shape == place.shape && fits(it.first_row, layer.rows_of_a_place()))
            };
            place.terms.iter().all(|(slot, _)| is_known(slot)) && place.layers.iter().all(is_within)
        };
        let is_sound_price = |price: &Price| {
            let is_within = |purse: &Purse| {
                fits(purse.first_row, price.rows_of_a_purse())
                    && purse.held.len() == price.fields.len()
                    && purse.held.iter().flatten().all(is_known)
            };
            price.fields.iter().all(is_known) && price.purses.iter().all(is_within)
        };
        let is_sound = |slot: &InputSlot| match &slot.encoding {
            SlotEncoding::Numeric(numeric) => numeric.is_sound(),
            SlotEncoding::Token { item: Some(item), .. } => item.0 < self.items.len(),
            SlotEncoding::Cell { layer } => *layer < self.layers.len(),
            _ => true,
        };
        (FIXED_ROWS..=FIXED_ROWS + MOST_ROWS).contains(&self.rows)
            && self.slots.iter().all(|slot| fits(slot.first_row, slot.encoding.rows()) && is_sound(slot))
            && self.items.iter().all(|item| fits(item.row, 1))
            && self.settings.iter().all(|setting| setting.is_sound(self.rows))
            && self.layers.iter().all(|layer| is_sound_layer(layer) && fits(layer.first_row, layer.rows()))
            && self.places.iter().all(is_sound_place)
            && self
                .agreements
                .iter()
                .all(|it| fits(it.row, 1) && it.names.iter().all(|(a, b)| is_known(a) && is_known(b)))
            && self.prices.iter().all(is_sound_price)
            && ![&self.position, &self.of_move, &self.member].iter().any(|node| node.any(&is_stray))
    }
}
