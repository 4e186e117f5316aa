//! Finds the places that hold the same few names as a part of a move does, such as suits, colours or regions.

use crate::learned::layout::InputLayout;
use crate::learned::layout_node::LayoutNode;
use crate::learned::relations::Agreement;
use crate::learned::slot::SlotId;

/// With more names than this, they seldom agree.
const MOST_NAMES: usize = 16;
/// Each costs time at every move.
const MOST_AGREEMENTS: usize = 24;

fn has_few_names(node: &&LayoutNode) -> bool {
    (2..=MOST_NAMES).contains(&node.names.iter().filter(|(name, _)| name.as_text().is_some()).count())
}

/// The move's own parts and its cards', without what it points at.
fn own_parts(node: &LayoutNode) -> Vec<&LayoutNode> {
    let inner = node.fields.iter().map(|(_, inner)| inner).chain(node.card.as_deref());
    std::iter::once(node).chain(inner.flat_map(own_parts)).collect()
}

fn shared_names(own: &LayoutNode, other: &LayoutNode) -> Vec<(SlotId, SlotId)> {
    let texts = own.names.iter().filter(|(name, _)| name.as_text().is_some());
    texts.filter_map(|(name, slot)| Some((*slot, other.names.iter().find(|(known, _)| known == name)?.1))).collect()
}

pub(super) fn add_agreements(layout: &mut InputLayout) {
    let Some(of_move) = layout.of_move.field("move") else { return };
    let within = of_move.descendants().into_iter().map(|node| (node, true));
    let others = within.chain(layout.position.descendants().into_iter().map(|node| (node, false)));
    let parts: Vec<&LayoutNode> = own_parts(of_move).into_iter().filter(has_few_names).collect();
    let mut found = Vec::new();
    for (other, is_within_move) in others.filter(|(node, _)| has_few_names(node)) {
        // Two parts of the move are compared once.
        for own in parts.iter().take_while(|own| !std::ptr::eq(**own, other)) {
            found.push(Agreement { names: shared_names(own, other), is_within_move, row: 0 });
        }
    }
    for agreement in found.into_iter().filter(|agreement| agreement.names.len() > 1) {
        let is_same = |known: &&mut Agreement| agreement.names.contains(&known.names[0]);
        if let Some(known) = layout.agreements.iter_mut().filter(|known| !known.names.is_empty()).find(is_same) {
            known.names = agreement.names;
        } else if layout.agreements.len() < MOST_AGREEMENTS {
            let row = layout.add_rows(1);
            layout.agreements.push(Agreement { row, ..agreement });
        }
    }
}
