//! A value that was chosen, with whose word it is.

/// In rising order of rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Guess,
    /// The course's own files.
    Authors,
    /// The site's settings.
    Curator,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision<T> {
    pub value: T,
    pub origin: Origin,
    /// Where it comes from, such as "its first heading". It follows the word "from".
    pub source: &'static str,
}

impl Origin {
    pub fn decides<T>(self, value: T, source: &'static str) -> Decision<T> {
        Decision { value, origin: self, source }
    }
}

impl<T> Decision<T> {
    /// The candidate of the highest rank. Among equals, the first.
    pub fn best(candidates: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        candidates.into_iter().flatten().reduce(Self::unless_outranked_by)
    }

    pub fn unless_outranked_by(self, other: Self) -> Self {
        if other.origin > self.origin { other } else { self }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Decision<U> {
        self.origin.decides(change(self.value), self.source)
    }
}
