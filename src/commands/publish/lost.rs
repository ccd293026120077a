//! Names the lessons whose addresses the last output had and this one lacks.

use std::collections::BTreeMap;

use coursebook::{
    PageFacts, PageKind, Site,
    base::path::{COURSES, folders_above},
};
use serde_json::json;

/// The title of each lesson, by its address. It is empty for one that has none of its own.
pub type LessonTitles = BTreeMap<String, String>;

type PagesByAddress = BTreeMap<String, PageFacts>;

pub fn lessons_of(site: &Site) -> LessonTitles {
    let lessons = site
        .addresses()
        .into_iter()
        .filter(|(_, page)| page.kind == PageKind::Lesson);
    lessons
        .map(|(address, page)| (address, page.title.unwrap_or_default()))
        .collect()
}

/// Lines of text for each course that has lost any, with the settings that would keep them. They
/// are no diagnostics, as they depend on the last output and not on the site.
pub fn lost_lessons(last: &LessonTitles, site: &Site) -> Vec<Vec<String>> {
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
        .map(|(course, lessons)| describe(course, lessons, last, &pages))
        .collect()
}

fn describe(
    course: &str,
    lost: &[(&str, &str)],
    last: &LessonTitles,
    pages: &PagesByAddress,
) -> Vec<String> {
    let start = format!("courses/{course}/");
    let mut lines: Vec<String> = lost.iter().map(|(rest, _)| format!("/{start}{rest}")).collect();
    if !pages.contains_key(&start) {
        lines.push("the whole course is gone; `redirects` in site.yaml can lead elsewhere".into());
        return lines;
    }
    let in_course = pages.iter().filter(|(address, _)| address.starts_with(&start));
    let new: Vec<_> = in_course
        .filter(|(address, page)| page.kind == PageKind::Lesson && !last.contains_key(*address))
        .collect();
    lines.push(format!("to keep old links working, write in {COURSES}/{course}.yaml:"));
    lines.push("redirects:".into());
    for (rest, title) in lost {
        let mut above = folders_above(rest.trim_end_matches('/'));
        let target = namesake(rest, title, &new)
            .or_else(|| above.find_map(|folder| pages.get(&format!("{start}{folder}/"))))
            .or_else(|| pages.get(&start));
        let target = target.and_then(|page| page.source.within_course()).unwrap_or(".");
        lines.push(format!("  {}: {}", yaml(rest), yaml(target)));
    }
    lines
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
