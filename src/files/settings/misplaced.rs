//! Finds settings that lie where they are not read, and so would publish what they were meant to
//! keep back.

use crate::{
    base::{
        diagnostic::{Diagnostic, Problem},
        path::{CONTENT, SourcePath},
    },
    files::sources::Sources,
};

/// A conda environment may be named for its course too, but it has none of these.
const OWN_KEYS: [&str; 7] =
    ["overrides", "exclude", "include", "draft", "records", "order", "solutions"];

pub fn misplaced_settings(sources: &Sources) -> Vec<Diagnostic> {
    let mut places: Vec<(String, String)> =
        vec![(format!("{CONTENT}/site"), "site.yaml".to_owned())];
    for course in sources.courses() {
        let name = course.rsplit('/').next().unwrap_or_default();
        let beside = [
            format!("{course}/{name}"),
            format!("{course}/course"),
            format!("{CONTENT}/{name}"),
            format!("courses/{name}"),
            name.to_owned(),
        ];
        places.extend(
            beside
                .into_iter()
                .filter(|path| path != "site")
                .map(|path| (path, format!("{course}.yaml"))),
        );
    }
    let mut faults = Vec::new();
    for (stem, right) in places {
        for path in ["yaml", "yml"].map(|extension| SourcePath::new(&format!("{stem}.{extension}")))
        {
            if holds_settings(&path, sources) {
                let fault =
                    Diagnostic::error(Problem::BadSetting, "these settings are not read here")
                        .in_file(&path);
                faults.push(fault.hint(format!("move them to `{right}`")));
            }
        }
    }
    faults
}

fn holds_settings(path: &SourcePath, sources: &Sources) -> bool {
    let exists = if path.below(CONTENT).is_some() {
        sources.is_listed(path)
    } else {
        sources.folder.on_disk(path).is_file()
    };
    let Some(file) = exists
        .then(|| sources.folder.text(&sources.find(path).ok()?).ok())
        .flatten()
    else {
        return false;
    };
    file.text
        .lines()
        .filter_map(|line| line.split_once(':'))
        .any(|(key, _)| OWN_KEYS.contains(&key))
}
