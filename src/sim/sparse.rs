//! Sums by key, for the keys that occurred.

/// Sums that can take in more of their kind, in any order.
pub trait Merge: Clone {
    fn merge(&mut self, other: &Self);
}

impl Merge for u64 {
    fn merge(&mut self, other: &Self) {
        *self += other;
    }
}

/// Place by place. The shorter list counts as ending in zeros.
impl<T: Merge> Merge for Box<[T]> {
    fn merge(&mut self, other: &Self) {
        for (own, more) in self.iter_mut().zip(other) {
            own.merge(more);
        }
        if self.len() < other.len() {
            *self = [self, &other[self.len()..]].concat().into();
        }
    }
}

/// A sorted map in one allocation of exactly its size, since a large sweep holds several for each variant.
#[derive(Clone, Debug, PartialEq)]
pub struct Sparse<K, V>(Box<[(K, V)]>);

impl<K, V> Default for Sparse<K, V> {
    fn default() -> Self {
        Self(Box::default())
    }
}

impl<K: Ord + Copy, V: Merge> Sparse<K, V> {
    /// `None` if a key comes twice.
    pub fn from_distinct(entries: impl IntoIterator<Item = (K, V)>) -> Option<Self> {
        let mut entries: Box<[(K, V)]> = entries.into_iter().collect();
        entries.sort_unstable_by_key(|(key, _)| *key);
        entries.is_sorted_by(|(before, _), (after, _)| before < after).then_some(Self(entries))
    }

    pub fn get(&self, key: K) -> Option<&V> {
        Self::place(&self.0, key).ok().map(|place| &self.0[place].1)
    }

    /// In the order of the keys.
    pub fn iter(&self) -> impl Iterator<Item = (K, &V)> {
        self.0.iter().map(|(key, sums)| (*key, sums))
    }

    fn place(entries: &[(K, V)], key: K) -> Result<usize, usize> {
        entries.binary_search_by_key(&key, |(key, _)| *key)
    }
}

impl<K: Ord + Copy, V: Merge> Merge for Sparse<K, V> {
    fn merge(&mut self, other: &Self) {
        let new_keys = other.iter().filter(|(key, _)| self.get(*key).is_none()).count();
        let mut entries = std::mem::take(&mut self.0).into_vec();
        let known = entries.len();
        entries.reserve_exact(new_keys);
        for (key, more) in other.iter() {
            match Self::place(&entries[..known], key) {
                Ok(place) => entries[place].1.merge(more),
                Err(_) => entries.push((key, more.clone())),
            }
        }
        if new_keys > 0 {
            // This sort merges two sorted runs in one pass.
            entries.sort_by_key(|(key, _)| *key);
        }
        self.0 = entries.into();
    }
}

/// The sums of a key that comes twice are merged.
impl<K: Ord + Copy, V: Merge> FromIterator<(K, V)> for Sparse<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut entries: Vec<(K, V)> = entries.into_iter().collect();
        entries.sort_unstable_by_key(|(key, _)| *key);
        entries.dedup_by(|(key, more), (kept_key, kept)| {
            let repeated = key == kept_key;
            if repeated {
                kept.merge(more);
            }
            repeated
        });
        Self(entries.into())
    }
}

#[cfg(test)]
mod tests {
    use super::{Merge, Sparse};

    #[test]
    fn merging_adds_shared_keys_and_keeps_the_rest_in_order() {
        let mut sums: Sparse<u32, u64> = [(5, 1), (2, 10), (5, 2)].into_iter().collect();
        sums.merge(&[(9, 7), (2, 5), (1, 4)].into_iter().collect());
        assert_eq!(sums.iter().collect::<Vec<_>>(), [(1, &4), (2, &15), (5, &3), (9, &7)]);
        assert_eq!(Sparse::from_distinct([(1, 1u64), (2, 1), (1, 1)]), None);
    }
}
