//! Decides what is published, once, from all that was read.
//!
//! Pages, search, exports, includes and the preview ask the frozen [`Selection`], and nothing else.

mod backups;
mod drafts;
mod faults;
mod material;
mod names;
mod omissions;
mod outline;
mod private_parts;
mod rules;
mod scoped;
mod secrets;
mod solutions;
mod withheld;

use std::collections::BTreeMap;

pub use names::is_worth_entering;
use outline::Outlines;
use private_parts::PrivateParts;
use rayon::prelude::*;
pub use rules::{Drafts, Rules};
pub use withheld::Withheld;

use crate::{
    base::path::{CONTENT, SourcePath},
    courses::{
        notes::{Library, Relation},
        projects::Projects,
    },
    files::sources::{Source, Sources, Standing},
};

pub struct Selection {
    pub rules: Rules,
    outlines: Outlines,
    /// All that is listed or led to.
    verdicts: BTreeMap<SourcePath, (Source, Verdict)>,
}

pub type Verdict = Result<(), Withheld>;

impl Selection {
    pub fn new(sources: &Sources, projects: &Projects, library: &Library, rules: Rules) -> Self {
        let outlines = Outlines::new(sources, projects, library, &rules);
        let mut selection = Self { rules, outlines, verdicts: BTreeMap::new() };
        let private_parts = PrivateParts::new(library, &selection.rules, &selection.outlines);
        let judge = |source: &Source| {
            let verdict = selection
                .may_publish(source, library)
                .and_then(|()| selection.by_default(source, sources, &private_parts));
            (source.path.clone(), (source.clone(), verdict))
        };
        selection.verdicts = Vec::from_iter(sources.listed()).into_par_iter().map(judge).collect();
        selection.publish_what_is_led_to(library);
        selection
    }

    /// Keeps back a file whose contents turn out to be private, before the archive is made.
    pub fn withhold(&mut self, path: &SourcePath, why: Withheld) {
        if let Some((_, verdict)) = self.verdicts.get_mut(path) {
            *verdict = Err(why);
        }
    }

    /// In the order of their paths.
    pub fn published(&self) -> impl Iterator<Item = &Source> {
        self.verdicts
            .values()
            .filter(|(_, verdict)| verdict.is_ok())
            .map(|(source, _)| source)
    }

    pub fn published_below(&self, folder: &SourcePath) -> impl Iterator<Item = &Source> + use<'_> {
        self.below(folder)
            .filter(|(_, verdict)| verdict.is_ok())
            .map(|(source, _)| source)
    }

    /// Every file, and every folder that was not entered, in the order of their paths.
    pub fn all(&self) -> impl Iterator<Item = &(Source, Verdict)> {
        self.verdicts.values()
    }

    /// The file at a path, if it is published.
    pub fn get(&self, path: &SourcePath) -> Option<&Source> {
        self.verdicts
            .get(path)
            .filter(|(_, verdict)| verdict.is_ok())
            .map(|(source, _)| source)
    }

    /// A folder is published if a file below it is.
    pub fn verdict(&self, source: &Source) -> Verdict {
        match self.verdicts.get(&source.path) {
            _ if source.is_folder
                && self.below(&source.path).any(|(_, verdict)| verdict.is_ok()) =>
            {
                Ok(())
            }
            Some((_, verdict)) if !source.is_folder => *verdict,
            _ => Err(self.rules.private(source).unwrap_or(Withheld::Unlisted)),
        }
    }

    /// Whether something that is not published stands at a path, which may lack a note's extension.
    pub fn withholds(&self, path: &SourcePath) -> bool {
        let is_withheld = |path: SourcePath| {
            self.verdicts.get(&path).is_some_and(|(_, verdict)| verdict.is_err())
        };
        let mut above = path.ancestors().map(SourcePath::new);
        above.any(is_withheld)
            || path.with_note_extensions().any(is_withheld)
            || self.below(path).next().is_some()
    }

    /// For a file of the theme, which is published with no page leading to it.
    pub fn allows(&self, source: &Source) -> bool {
        self.rules
            .private(source)
            .or_else(|| names::read_only(source))
            .is_none()
            && !source.is_note()
    }

    pub fn below(
        &self,
        folder: &SourcePath,
    ) -> impl Iterator<Item = &(Source, Verdict)> + Clone + use<'_> {
        // In ASCII, `0` follows `/`, so this range holds just the paths below the folder.
        let [first, last] = ['/', '0'].map(|sign| SourcePath::new(&format!("{folder}{sign}")));
        self.verdicts.range(first..last).map(|(_, judged)| judged)
    }

    /// Whether a file is published even if nothing leads to it.
    fn by_default(
        &self,
        source: &Source,
        sources: &Sources,
        private_parts: &PrivateParts<'_>,
    ) -> Verdict {
        let standing = sources.standing(source.path.as_str());
        if standing == Standing::Ignored || source.is_folder {
            Err(Withheld::Ignored)
        } else if backups::original_of(&source.path)
            .is_some_and(|original| sources.is_listed(&original))
        {
            Err(Withheld::Copy)
        } else if let Some(why) = private_parts.withhold(source) {
            Err(why)
        } else if self.rules.is_left_out(&source.path)
            && !self.rules.includes.matches(&source.path, false)
        {
            Err(Withheld::LeftOut)
        } else if material::is_material(source)
            || standing == Standing::Tracked
            || self.rules.includes.matches(&source.path, false)
        {
            Ok(())
        } else {
            Err(Withheld::Untracked)
        }
    }

    /// The part of the verdict that holds even if a published note links to the file.
    fn may_publish(&self, source: &Source, library: &Library) -> Verdict {
        let is_solution = library.note(&source.path).is_some_and(|note| {
            note.is_solution() && self.rules.solutions.may_withhold(&source.path)
        });
        match self.rules.private(source).or_else(|| names::read_only(source)) {
            Some(why) => Err(why),
            None if is_solution => Err(Withheld::Solution),
            None if self.outlines.unreached.contains(&source.path) => Err(Withheld::NotInOutline),
            None if source.is_folder || !source.is_note() => Ok(()),
            None if source.path.below(CONTENT).is_none() => Err(Withheld::Unlisted),
            None => library.note(&source.path).map(drop).ok_or(Withheld::Unreadable),
        }
    }

    /// Publishes what published records and notes lead to, and in turn what such notes lead to.
    fn publish_what_is_led_to(&mut self, library: &Library) {
        let leads_of = |path: &SourcePath| {
            let leads = library.leads_of(path).iter();
            leads
                .filter(|lead| lead.relation != Relation::Quoted)
                .map(|lead| &lead.source)
        };
        let mut waiting: Vec<&Source> = library.wanted.iter().collect();
        waiting.extend(self.published().flat_map(|source| leads_of(&source.path)));
        while let Some(source) = waiting.pop() {
            if self.get(&source.path).is_some() {
                continue;
            }
            let verdict = self.may_publish(source, library);
            self.verdicts.insert(source.path.clone(), (source.clone(), verdict));
            if verdict.is_ok() {
                waiting.extend(leads_of(&source.path));
            }
        }
    }
}
