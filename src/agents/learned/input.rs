//! The network's sparse input: some rows for each member of a set, for each move that may be chosen, and for the position.

use super::rows::WeightedRow;

#[derive(Clone, Debug, Default)]
pub struct Input {
    /// In that order.
    pub(super) rows: Vec<WeightedRow>,
    /// Where those of each member and each choice end.
    ends: Vec<u32>,
    members: usize,
    /// For each choice, its index among the legal moves.
    move_indices: Vec<u32>,
}

impl Input {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.rows.clear();
        self.ends.clear();
        self.move_indices.clear();
        self.members = 0;
    }

    #[inline(always)]
    pub(super) fn end_member(&mut self) {
        self.ends.push(self.rows.len() as u32);
        self.members += 1;
    }

    #[inline(always)]
    pub(super) fn end_choice(&mut self, move_index: u32) {
        self.ends.push(self.rows.len() as u32);
        self.move_indices.push(move_index);
    }

    /// A copy that has only these choices.
    pub fn narrowed(&self, choices: impl Iterator<Item = usize> + Clone) -> Self {
        let of_choices: usize = choices.clone().map(|choice| self.choice(choice).len()).sum();
        let of_members = &self.rows[..self.start_of(self.members)];
        let mut rows = Vec::with_capacity(of_members.len() + of_choices + self.position().len());
        rows.extend_from_slice(of_members);
        let mut copy =
            Self { rows, ends: self.ends[..self.members].to_vec(), members: self.members, move_indices: Vec::new() };
        for choice in choices {
            copy.rows.extend_from_slice(self.choice(choice));
            copy.end_choice(self.move_indices[choice]);
        }
        copy.rows.extend_from_slice(self.position());
        copy
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn choice_count(&self) -> usize {
        self.move_indices.len()
    }

    /// The index of a choice among the legal moves.
    #[inline]
    pub fn move_index(&self, choice: usize) -> usize {
        self.move_indices[choice] as usize
    }

    #[inline(always)]
    fn start_of(&self, part: usize) -> usize {
        part.checked_sub(1).map_or(0, |before| self.ends[before] as usize)
    }

    #[inline(always)]
    fn part(&self, part: usize) -> &[WeightedRow] {
        &self.rows[self.start_of(part)..self.ends[part] as usize]
    }

    #[inline(always)]
    pub(super) fn member_count(&self) -> usize {
        self.members
    }

    #[inline(always)]
    pub(super) fn member(&self, member: usize) -> &[WeightedRow] {
        self.part(member)
    }

    #[inline(always)]
    pub(super) fn choice(&self, choice: usize) -> &[WeightedRow] {
        self.part(self.members + choice)
    }

    #[inline(always)]
    pub(super) fn position(&self) -> &[WeightedRow] {
        &self.rows[self.start_of(self.ends.len())..]
    }
}
