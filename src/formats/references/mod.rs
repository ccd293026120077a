//! Citations and reference lists in a CSL style.
//!
//! hayagriva is made to format a whole document in one call. It takes up to half a millisecond for
//! a reference, and a work may be cited on hundreds of pages, so here it sees each record once. A
//! page's citations are then put together from the cached parts, which is why numbering, order and
//! brackets are done here.

mod citation;
mod elements;
mod format;
mod gaps;
mod punctuation;
mod style;
mod vetting;
mod workarounds;
mod writer;

use std::{
    borrow::Cow,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use foldhash::{HashMap, HashSet};

use self::{
    citation::CitedWork,
    format::{FormattedRecord, SortKey},
};
pub use self::{
    citation::{Cite, Form},
    style::Style,
};
use crate::{
    base::html::Html,
    formats::bib::{Bibliography, Record, RecordId},
};

/// A bibliography with a style.
pub struct References {
    bibliography: Arc<Bibliography>,
    /// The records that the site takes for teaching, in order.
    pub taught: Vec<RecordId>,
    style: Style,
    formatted: Vec<OnceLock<FormattedRecord>>,
    /// Records that would be cited alike, formatted together so that the style can tell them apart.
    told_apart: Mutex<HashMap<Vec<RecordId>, Arc<[FormattedRecord]>>>,
}

#[derive(Clone, Debug, Default)]
pub struct PageReferences {
    /// One for each cluster. Each work in it links to `#ref-SLUG`.
    pub citations: Vec<Html>,
    /// The works that are cited, each with its label, such as "[1]".
    pub list: Vec<(RecordId, Option<String>)>,
    /// The references that differ on this page from [`References::reference`], as "2012a" does from
    /// "2012".
    pub told_apart: HashMap<RecordId, Html>,
}

impl References {
    pub fn new(bibliography: Arc<Bibliography>, taught: Vec<RecordId>, style: Style) -> Self {
        let formatted = (0..bibliography.len()).map(|_| OnceLock::new()).collect();
        Self { bibliography, taught, style, formatted, told_apart: Mutex::default() }
    }

    /// Without a label, and with its addresses as links.
    pub fn reference(&self, id: RecordId) -> &Html {
        &self.formatted(id).reference
    }

    /// Like [`Self::reference`], for a work that is not in the bibliography.
    pub fn reference_to(&self, record: &Record) -> Html {
        format::together(&self.style, &[record]).remove(0).reference
    }

    /// The citations and the reference list of a page that cites these clusters, in this order.
    pub fn page(&self, clusters: &[Vec<Cite>]) -> PageReferences {
        let is_numeric = self.style.punctuation.is_numeric();
        let mut seen = HashSet::default();
        let mut cited: Vec<RecordId> = clusters.iter().flatten().map(|cite| cite.record).collect();
        cited.retain(|id| seen.insert(*id));
        if self.style.sorts_list() {
            cited.sort_by_cached_key(|&id| (SortKey::of(&self.record(id)), id));
        }

        // Numbers need no formatting, which is then left until a page with the reference is
        // rendered.
        let told_apart = if is_numeric { HashMap::default() } else { self.tell_apart(&cited) };
        let mut works = HashMap::default();
        for (&id, number) in cited.iter().zip(1..) {
            let formatted =
                (!is_numeric).then(|| told_apart.get(&id).unwrap_or_else(|| self.formatted(id)));
            works.insert(id, CitedWork { record: &self.bibliography[id], number, formatted });
        }
        PageReferences {
            citations: clusters
                .iter()
                .map(|cluster| citation::write(&self.style, cluster, &works))
                .collect(),
            list: cited.iter().map(|id| (*id, works[id].label(&self.style))).collect(),
            told_apart: told_apart
                .into_iter()
                .map(|(id, formatted)| (id, formatted.reference))
                .collect(),
        }
    }

    fn record(&self, id: RecordId) -> Cow<'_, Record> {
        self.bibliography.as_cited(id, &self.taught)
    }

    fn formatted(&self, id: RecordId) -> &FormattedRecord {
        self.formatted[id.index()]
            .get_or_init(|| format::together(&self.style, &[&self.record(id)]).remove(0))
    }

    /// New forms for those of `cited` whose citations would read the same.
    fn tell_apart(&self, cited: &[RecordId]) -> HashMap<RecordId, FormattedRecord> {
        let mut alike: HashMap<&Html, Vec<RecordId>> = HashMap::default();
        for &id in cited {
            alike.entry(&self.formatted(id).citation).or_default().push(id);
        }
        let mut told_apart = HashMap::default();
        for group in alike.into_values().filter(|group| group.len() > 1) {
            let cache = || self.told_apart.lock().unwrap_or_else(PoisonError::into_inner);
            let known = cache().get(&group).cloned();
            let formatted = known.unwrap_or_else(|| {
                let records: Vec<_> = group.iter().map(|&id| self.record(id)).collect();
                let records: Vec<&Record> = records.iter().map(|record| &**record).collect();
                let formatted: Arc<[FormattedRecord]> =
                    format::together(&self.style, &records).into();
                cache().insert(group.clone(), Arc::clone(&formatted));
                formatted
            });
            told_apart.extend(group.into_iter().zip(formatted.iter().cloned()));
        }
        told_apart
    }
}
