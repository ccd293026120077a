//! The elements to cut out of one part. All around them stays as it was written, byte for byte.

use std::{collections::BTreeMap, ops::Range};

use super::xml::XmlElement;

/// The end of each cut, under its start. No cut lies inside another.
#[derive(Default)]
pub struct Cuts(BTreeMap<usize, usize>);

impl Cuts {
    pub fn add(&mut self, element: &XmlElement) {
        if !self.covers(element) {
            self.0.extract_if(element.range.clone(), |_, _| true).for_each(drop);
            self.0.insert(element.range.start, element.range.end);
        }
    }

    /// Cuts each element at or below `root` that passes the test.
    pub fn add_where(&mut self, root: &XmlElement, test: impl Fn(&XmlElement) -> bool) {
        root.walk()
            .filter(|element| test(element))
            .for_each(|element| self.add(element));
    }

    /// Cuts each element of this name whose children, of which it has some, are all cut.
    pub fn add_emptied(&mut self, root: &XmlElement, name: &str) {
        for element in root.walk().filter(|element| element.name == name) {
            if self.empties(element) {
                self.add(element);
            }
        }
    }

    pub fn covers(&self, element: &XmlElement) -> bool {
        let last = self.0.range(..=element.range.start).next_back();
        last.is_some_and(|(_, end)| element.range.end <= *end)
    }

    pub fn empties(&self, list: &XmlElement) -> bool {
        !list.children.is_empty() && list.children.iter().all(|child| self.covers(child))
    }

    /// What is left of an element and of those below it.
    pub fn rest<'a>(&self, root: &'a XmlElement) -> impl Iterator<Item = &'a XmlElement> {
        root.walk().filter(|element| !self.covers(element))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn into_ranges(self) -> Vec<Range<usize>> {
        self.0.into_iter().map(|(start, end)| start..end).collect()
    }
}
