//! Small numbers for pages and passages that stay the same from build to build.
//!
//! Counting them off would renumber all that follow a new one, and so rewrite the whole index.

use foldhash::{HashMap, HashSet};

use crate::base::slug::fingerprint;

/// Keeps an id within 32 bits.
const MAX_DOUBLINGS: u64 = 16;

/// Gives each key a hash of it as its id. If that is taken, the key tries again in a range twice as
/// wide, so ids are short while there are few, and there is always room.
pub struct Ids {
    first_range: u16,
    taken: HashSet<u32>,
    /// So that a key that recurs goes on where it left off.
    attempts: HashMap<u64, u64>,
}

impl Ids {
    pub fn new(first_range: u16) -> Self {
        Self { first_range, taken: HashSet::default(), attempts: HashMap::default() }
    }

    /// Never 0. Of two keys that collide, the one that asks first has the id that it would alone.
    pub fn assign(&mut self, key: u64) -> u32 {
        let attempt = self.attempts.entry(key).or_default();
        loop {
            let range = u64::from(self.first_range) << (*attempt).min(MAX_DOUBLINGS);
            let hash = fingerprint(&key.wrapping_add(*attempt).to_le_bytes());
            let id = ((hash >> 32) % range) as u32;
            *attempt += 1;
            if id != 0 && self.taken.insert(id) {
                return id;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assigned(keys: impl Iterator<Item = u64>) -> Vec<u32> {
        let mut ids = Ids::new(250);
        keys.map(|key| ids.assign(fingerprint(&key.to_le_bytes()))).collect()
    }

    #[test]
    fn ids_differ_even_for_equal_keys() {
        let ids: HashSet<u32> = assigned((0..5000).map(|key| key % 3)).into_iter().collect();
        assert_eq!(ids.len(), 5000);
    }

    #[test]
    fn a_new_key_moves_few_others() {
        let (before, after) = (assigned(1..5000), assigned(0..5000));
        let moved = before.iter().zip(&after[1..]).filter(|(old, new)| old != new);
        assert!(moved.count() < 20);
    }
}
