//! Records in the order of their ids. Every edit copies the fold, so a copy shares all the pages that stay the same.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::rc::Rc;

const PAGE: usize = 128;

pub(crate) trait Named {
    fn name(&self) -> &str;
}

/// No page is empty.
#[derive(Debug, Clone)]
pub(crate) struct Index<T>(Vec<Rc<Vec<Rc<T>>>>);

impl<T> Default for Index<T> {
    fn default() -> Self {
        Self(vec![])
    }
}

impl<T: Named> Index<T> {
    pub fn values(&self) -> impl Iterator<Item = &Rc<T>> {
        self.0.iter().flat_map(|page| page.iter())
    }

    pub fn get(&self, name: &str) -> Option<&Rc<T>> {
        let (page, place) = self.find(name);
        self.0.get(page)?.get(place.ok()?)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut Rc<T>> {
        let (page, place) = self.find(name);
        Rc::make_mut(self.0.get_mut(page)?).get_mut(place.ok()?)
    }

    pub fn edit(&mut self, name: &str, change: impl FnOnce(&mut T))
    where
        T: Clone,
    {
        if let Some(record) = self.get_mut(name) {
            change(Rc::make_mut(record));
        }
    }

    /// A record that is there already stays as it is.
    pub fn add(&mut self, record: Rc<T>) {
        let (number, Err(place)) = self.find(record.name()) else { return };
        let Some(page) = self.0.get_mut(number).map(Rc::make_mut) else { return self.0.push(vec![record].into()) };
        page.insert(place, record);
        if page.len() > PAGE {
            let half = page.split_off(PAGE / 2);
            self.0.insert(number + 1, half.into());
        }
    }

    fn find(&self, name: &str) -> (usize, Result<usize, usize>) {
        let begun = self.0.partition_point(|page| page.first().is_some_and(|first| first.name() <= name));
        let number = begun.saturating_sub(1);
        (number, self.0.get(number).map_or(Err(0), |page| page.binary_search_by(|record| record.name().cmp(name))))
    }
}

impl<T: Named + Eq> PartialEq for Index<T> {
    fn eq(&self, other: &Self) -> bool {
        self.values().eq(other.values())
    }
}

impl<T: Named + Eq> Eq for Index<T> {}

impl<T: Named + Serialize> Serialize for Index<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.values())
    }
}

impl<'de, T: Named + Deserialize<'de>> Deserialize<'de> for Index<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut index = Self::default();
        Vec::deserialize(deserializer)?.into_iter().for_each(|record| index.add(record));
        Ok(index)
    }
}
