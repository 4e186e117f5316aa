//! Numbers the ways to choose some items, or to put them in order, so that each way is a level of an axis.

/// The most items whose orders can be numbered.
pub(crate) const MOST_ORDERED: usize = 20;

/// The ways to choose `chosen` of `items`. Level 0 has the first ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subsets {
    items: usize,
    chosen: usize,
    pub count: u64,
}

impl Subsets {
    /// `None` if there are too many to number.
    pub fn new(items: usize, chosen: usize) -> Option<Self> {
        let mut count: u64 = 1;
        for taken in 0..chosen.min(items - chosen) {
            count = (u128::from(count) * (items - taken) as u128 / (taken as u128 + 1)).try_into().ok()?;
        }
        Some(Self { items, chosen, count })
    }

    /// Whether each item is chosen.
    pub fn members(self, mut level: u64) -> Vec<bool> {
        let mut members = Vec::with_capacity(self.items);
        self.walk(|ways_with| {
            let is_in = level < ways_with;
            level -= if is_in { 0 } else { ways_with };
            members.push(is_in);
            is_in
        });
        members
    }

    /// `None` unless the right number is chosen.
    pub fn level(self, members: &[bool]) -> Option<u64> {
        if members.iter().filter(|&&is_in| is_in).count() != self.chosen {
            return None;
        }
        let mut level = 0;
        let mut members = members.iter();
        self.walk(|ways_with| {
            let is_in = members.next() == Some(&true);
            level += if is_in { 0 } else { ways_with };
            is_in
        });
        Some(level)
    }

    /// Asks of each item whether it is in, given how many of the ways that are left have it.
    fn walk(self, mut is_in: impl FnMut(u64) -> bool) {
        let mut ways = self.count;
        let mut wanted = self.chosen;
        for left in (1..=self.items).rev() {
            let ways_with = (u128::from(ways) * wanted as u128 / left as u128) as u64;
            if is_in(ways_with) {
                ways = ways_with;
                wanted -= 1;
            } else {
                ways -= ways_with;
            }
        }
    }
}

/// The orders of this many items. Level 0 leaves them as they are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Permutations(pub usize);

impl Permutations {
    pub fn count(self) -> u64 {
        (1..=self.0 as u64).product()
    }

    /// The item in each place.
    pub fn order(self, mut level: u64) -> Vec<usize> {
        let mut left: Vec<usize> = (0..self.0).collect();
        let mut order = Vec::with_capacity(self.0);
        while !left.is_empty() {
            let ways_after = Self(left.len() - 1).count();
            order.push(left.remove((level / ways_after) as usize));
            level %= ways_after;
        }
        order
    }

    pub fn level(self, order: &[usize]) -> u64 {
        let mut level = 0;
        for (place, item) in order.iter().enumerate() {
            let skipped = order[place..].iter().filter(|later| *later < item).count();
            level += skipped as u64 * Self(self.0 - place - 1).count();
        }
        level
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_has_one_level() {
        let subsets = Subsets::new(15, 10).unwrap();
        assert_eq!(subsets.count, 3003);
        assert!((0..3003).all(|level| subsets.level(&subsets.members(level)) == Some(level)));
        assert_eq!(Subsets::new(52, 5).unwrap().count, 2_598_960);
        assert!(Subsets::new(200, 100).is_none() && subsets.level(&[true; 15]).is_none());

        assert!((0..720).all(|level| Permutations(6).level(&Permutations(6).order(level)) == level));
        let longest = Permutations(MOST_ORDERED);
        assert!(longest.order(longest.count() - 1).into_iter().eq((0..MOST_ORDERED).rev()));
    }
}
