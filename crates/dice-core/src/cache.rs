use std::{
    any::{Any, TypeId},
    hash::{BuildHasher, Hash},
};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

/// Prepared tables of any type, each found by the roll that it was prepared for.
#[derive(Debug, Default)]
pub(crate) struct Cache {
    entries: HashTable<(u64, Box<dyn Any + Send + Sync>)>,
}

impl Cache {
    /// Past this many tables the cache is cleared, which keeps memory flat and changes no result.
    const CAPACITY: usize = 4096;

    #[inline]
    fn hash<K: Hash + 'static>(key: &K) -> u64 {
        FixedState::default().hash_one((TypeId::of::<K>(), key))
    }

    #[inline(always)]
    pub(crate) fn get<K: Eq + Hash + 'static, V: 'static>(&self, key: &K) -> Option<&V> {
        self.entries.iter_hash(Self::hash(key)).find_map(|(_, entry)| {
            let (found, table) = entry.downcast_ref::<(K, V)>()?;
            (found == key).then_some(table)
        })
    }

    #[cold]
    pub(crate) fn put<K: Eq + Hash + Send + Sync + 'static, V: Send + Sync + 'static>(
        &mut self,
        key: K,
        table: V,
    ) {
        if self.entries.len() == Self::CAPACITY {
            self.entries.clear();
        }
        let hash = Self::hash(&key);
        self.entries.insert_unique(hash, (hash, Box::new((key, table))), |(hash, _)| *hash);
    }
}
