//! Names the lessons whose addresses the last output had and this one lacks.

use std::collections::BTreeMap;

use coursebook::{
    PageFacts, PageKind, Site,
    base::{
        diagnostic::{Diagnostic, Problem},
        path::{COURSES, folders_above},
    },
};
use serde_json::json;

/// The title of each lesson, by its address. It is empty for one that has none of its own.
pub type Lessons = BTreeMap<String, String>;

type Pages = BTreeMap<String, PageFacts>;

pub fn lessons_of(site: &Site) -> Lessons {
    let lessons = site
        .addresses()
        .into_iter()
        .filter(|(_, page)| page.kind == PageKind::Lesson);
    lessons
        .map(|(address, page)| (address, page.title.unwrap_or_default()))
        .collect()
}

/// A warning for each course that has lost any, with the settings that would keep them.
pub fn lost_lessons(last: &Lessons, site: &Site) -> Vec<Diagnostic> {
    let mut lost = BTreeMap::<&str, Vec<(&str, &str)>>::new();
    for (address, title) in last {
        let file =
            if address.ends_with('/') { format!("{address}index.html") } else { address.clone() };
        if !site.has_file(&file)
            && let Some((course, rest)) =
                address.strip_prefix("courses/").and_then(|it| it.split_once('/'))
        {
            lost.entry(course).or_default().push((rest, title));
        }
    }
    if lost.is_empty() {
        return Vec::new();
    }
    let pages = site.addresses();
    lost.iter()
        .map(|(course, lessons)| warning(course, lessons, last, &pages))
        .collect()
}

fn warning(course: &str, lost: &[(&str, &str)], last: &Lessons, pages: &Pages) -> Diagnostic {
    let start = format!("courses/{course}/");
    let addresses: Vec<String> = lost.iter().map(|(rest, _)| format!("/{start}{rest}")).collect();
    let what = if lost.len() == 1 { "a lesson address" } else { "lesson addresses" };
    let message =
        format!("`{course}` has lost {what} since the last output:\n{}", addresses.join("\n"));
    let warning = Diagnostic::warning(Problem::LostAddress, message);
    if !pages.contains_key(&start) {
        return warning
            .hint("the whole course is gone; `redirects` in site.yaml can lead elsewhere");
    }
    let in_course = pages.iter().filter(|(address, _)| address.starts_with(&start));
    let new: Vec<_> = in_course
        .filter(|(address, page)| page.kind == PageKind::Lesson && !last.contains_key(*address))
        .collect();
    let mut hint =
        format!("to keep old links working, write in {COURSES}/{course}.yaml:\nredirects:");
    for (rest, title) in lost {
        let mut above = folders_above(rest.trim_end_matches('/'));
        let target = namesake(rest, title, &new)
            .or_else(|| above.find_map(|folder| pages.get(&format!("{start}{folder}/"))))
            .or_else(|| pages.get(&start));
        let target = target.and_then(|page| page.source.within_course()).unwrap_or(".");
        hint += &format!("\n  {}: {}", yaml(rest), yaml(target));
    }
    warning.hint(hint)
}

/// The new lesson with the same title, or else with the same last name in its address.
fn namesake<'a>(
    address: &str,
    title: &str,
    new: &[(&String, &'a PageFacts)],
) -> Option<&'a PageFacts> {
    let by_title = new.iter().find(|(_, page)| page.title.as_deref() == Some(title));
    let by_name = || new.iter().find(|(other, _)| last_name(other) == last_name(address));
    by_title.or_else(by_name).map(|(_, page)| *page)
}

fn last_name(address: &str) -> Option<&str> {
    address.trim_end_matches('/').rsplit('/').next()
}

fn yaml(text: &str) -> String {
    let quoted = serde_yaml::to_string(text).unwrap_or_else(|_| json!(text).to_string());
    quoted.trim_end().to_owned()
}
