//! Results of pure steps, kept from one build to the next under their whole input.
//!
//! This is all that makes the preview quick: it runs the same build as every other command.

use std::{
    any::{Any, TypeId},
    hash::Hash,
    mem,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use foldhash::HashMap;

/// So that threads seldom wait for one lock.
const SHARDS: usize = 16;

/// Each step has a table of its own, under the type of its function or closure, which no other
/// shares. Clones share the tables.
#[derive(Clone, Default)]
pub struct Memo(Arc<[Mutex<Generations>; SHARDS]>);

#[derive(Default)]
struct Generations {
    current: Tables,
    previous: Tables,
}

#[derive(Default)]
struct Tables(HashMap<TypeId, Box<dyn Any + Send>>);

/// An input with its hash, so that long texts are hashed once and outside the lock.
#[derive(PartialEq, Eq)]
struct Hashed<I>(u64, I);

/// Values that are each made once, when first asked for. It lives within one build, so a key need
/// not be a whole input.
pub struct Cache<K, V>(Mutex<HashMap<K, Arc<OnceLock<V>>>>);

impl Memo {
    /// The output that `step` gave for this input in this build or the last, or else gives now.
    pub fn recall<S, I, O>(&self, input: I, step: S) -> Arc<O>
    where
        S: FnOnce(&I) -> O + 'static,
        I: Eq + Hash + Send + 'static,
        O: Send + Sync + 'static,
    {
        self.recall_if(input, |_| true, step)
    }

    /// For a step that learns only as it runs what else it depends on. `is_current` checks that in
    /// an earlier output.
    pub fn recall_if<S, I, O>(
        &self,
        input: I,
        is_current: impl FnOnce(&O) -> bool,
        step: S,
    ) -> Arc<O>
    where
        S: FnOnce(&I) -> O + 'static,
        I: Eq + Hash + Send + 'static,
        O: Send + Sync + 'static,
    {
        let key = Hashed(
            std::hash::BuildHasher::hash_one(&foldhash::fast::FixedState::default(), &input),
            input,
        );
        let shard = &self.0[key.0 as usize % SHARDS];
        let lock = || shard.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = {
            let Generations { current, previous } = &mut *lock();
            match previous.table::<S, I, O>().remove_entry(&key) {
                Some((key, output)) => {
                    Some(Arc::clone(current.table::<S, I, O>().entry(key).or_insert(output)))
                }
                None => current.table::<S, I, O>().get(&key).cloned(),
            }
        };
        if let Some(output) = earlier.filter(|output| is_current(output)) {
            return output;
        }
        let output = Arc::new(step(&key.1));
        lock().current.table::<S, I, O>().insert(key, Arc::clone(&output));
        output
    }

    /// Starts a new build, and forgets what the last one did not use. So memory does not grow with
    /// edits.
    pub fn advance(&self) {
        for shard in self.0.iter() {
            let mut generations = shard.lock().unwrap_or_else(PoisonError::into_inner);
            generations.previous = mem::take(&mut generations.current);
        }
    }
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    /// Only those who ask for the same key wait for `make`. So it must not hand work to the thread
    /// pool.
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let cell = Arc::clone(
            self.0
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .entry(key)
                .or_default(),
        );
        cell.get_or_init(make).clone()
    }
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl Tables {
    fn table<S: 'static, I: Send + 'static, O: Send + Sync + 'static>(
        &mut self,
    ) -> &mut HashMap<Hashed<I>, Arc<O>> {
        let table = self.0.entry(TypeId::of::<(S, I, O)>());
        let table = table.or_insert_with(|| Box::new(HashMap::<Hashed<I>, Arc<O>>::default()));
        table.downcast_mut().expect("tables are filed under their own type")
    }
}

impl<I> Hash for Hashed<I> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(self.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_output_lasts_while_each_build_uses_it() {
        let memo = Memo::default();
        let recall = |output: u8| *memo.recall("a", move |_| output);
        recall(1);
        memo.advance();
        assert_eq!(recall(2), 1);
        memo.advance();
        memo.advance();
        assert_eq!(recall(3), 3);
    }

    #[test]
    fn steps_of_one_signature_keep_their_outputs_apart() {
        let memo = Memo::default();
        assert_eq!([*memo.recall("a", |_| 1), *memo.recall("a", |_| 2)], [1, 2]);
    }
}
