//! An outline while it is being put together: a plain tree of titles and targets.

use foldhash::HashSet;

use crate::{
    archive::catalog::{
        Decision, material::MaterialId, order::Ranks, pairs::Pairs, tree::FileTree,
    },
    courses::contents::Contents,
};

pub struct Chapter {
    /// The heading of its page.
    pub title: Decision<String>,
    /// What lists call it, where a table of contents has another name for it.
    pub label: Option<String>,
    pub target: Option<MaterialId>,
    pub placement: Placement,
    pub children: Vec<Chapter>,
}

/// What gave an entry its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    Folders,
    Toc,
    /// The folders did, since the table of contents leaves it out. Next does not lead through it.
    Leftover,
}

/// Arranges one course.
pub struct Arranger<'a> {
    pub contents: &'a Contents,
    pub tree: &'a FileTree,
    pub pairs: &'a Pairs,
    pub ranks: &'a Ranks,
    pub course_title: &'a str,
    /// What a table of contents has named.
    pub placed: HashSet<MaterialId>,
}

impl Chapter {
    pub fn of(id: MaterialId, tree: &FileTree, placement: Placement) -> Self {
        Self {
            title: tree[id].title.clone(),
            label: None,
            target: Some(id),
            placement,
            children: Vec::new(),
        }
    }

    pub fn with_placement(self, placement: Placement) -> Self {
        let children = self
            .children
            .into_iter()
            .map(|child| child.with_placement(placement))
            .collect();
        Self { placement, children, ..self }
    }
}
