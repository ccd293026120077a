//! Finds theme folders and files that have no effect, since their author surely expects one.

use super::{DEFAULT, OwnFiles, STATIC, STYLE_SHEET, TEMPLATES, THEMES, WORDS, built_in};
use crate::{
    base::{
        diagnostic::{Diagnostic, Problem},
        path::SourcePath,
    },
    files::sources::{SiteFolder, Source},
};

/// What people put beside `site.yaml` in place of a theme's folder.
const STRAYS: [&str; 5] = ["theme", TEMPLATES, WORDS, "custom.css", "static/custom.css"];

/// What lies outside `used`, the folder of the site's theme.
pub fn folders(site: &SiteFolder, used: Option<&Source>) -> Vec<Diagnostic> {
    let theme =
        used.map_or(SourcePath::new(&format!("{THEMES}/{DEFAULT}")), |used| used.path.clone());
    let mut faults = Vec::new();
    for stray in STRAYS
        .map(SourcePath::new)
        .iter()
        .filter(|path| site.on_disk(path).exists())
    {
        let fault = Diagnostic::warning(Problem::UnusedThemeFile, "this is not part of the theme")
            .in_file(stray);
        faults.push(fault.hint(format!("the theme's files belong in `{theme}/`")));
    }
    let themes = site
        .source(&SourcePath::new(THEMES))
        .ok()
        .filter(|themes| themes.is_folder);
    for entry in themes.iter().flat_map(|themes| site.walk(themes, |_| false).found) {
        let name = entry.path.name();
        if !entry.is_folder {
            faults.extend(misplaced(&entry.path, &theme));
        } else if !name.starts_with('.')
            && !theme.ancestors().any(|folder| folder == entry.path.as_str())
        {
            let hint = match name {
                TEMPLATES | STATIC => format!("move it into `{theme}/`"),
                _ => format!("to use it, write `theme: {name}` in site.yaml"),
            };
            faults.push(
                Diagnostic::warning(Problem::UnusedThemeFile, "this theme folder is not used")
                    .in_file(&entry.path)
                    .hint(hint),
            );
        }
    }
    faults
}

/// A theme may hold a README or a licence, but a template or a style sheet in the wrong place is a
/// slip.
pub fn misplaced(path: &SourcePath, theme: &SourcePath) -> Option<Diagnostic> {
    let place = match path.extension() {
        "html" => format!("{TEMPLATES}/{}", path.name()),
        _ if path.name().starts_with("words") => WORDS.to_owned(),
        extension if ["css", "js"].contains(&extension) || path.stem() == "logo" => {
            format!("{STATIC}/{}", path.name())
        }
        _ => return None,
    };
    let fault = Diagnostic::warning(Problem::UnusedThemeFile, "the theme does not use this file")
        .in_file(path);
    Some(fault.hint(format!("move it to `{theme}/{place}`")))
}

/// The templates, style sheets, scripts and logos that replace none of ours, and that no other file
/// names.
pub fn files(theme: &OwnFiles, statics: &[(String, Source)], site: &SiteFolder) -> Vec<Diagnostic> {
    let code = statics
        .iter()
        .filter(|(_, source)| source.path.has_extension(&["css", "js", "mjs"]));
    let texts: Vec<_> = code.filter_map(|(_, source)| site.text(source).ok()).collect();
    let is_named = |path: &SourcePath| {
        texts
            .iter()
            .chain(theme.templates.values())
            .any(|file| file.path != *path && file.text.contains(path.name()))
    };
    let names = |folder| built_in(folder).map(|(name, _)| name);
    let mut faults = Vec::new();
    for (name, file) in &theme.templates {
        let has_effect =
            names(TEMPLATES).any(|ours| ours == name) || file.text.contains("endcomponent");
        if !has_effect && !is_named(&file.path) {
            let fault = Diagnostic::warning(Problem::UnusedThemeFile, "no page uses this template")
                .in_file(&file.path);
            faults.push(
                fault
                    .hint("name it as the one that it replaces, or include it")
                    .suggest(name, names(TEMPLATES)),
            );
        }
    }
    for (name, Source { path, .. }) in statics {
        let hint = match path.extension() {
            _ if name.starts_with("logo.") => continue,
            _ if names(STATIC)
                .chain([STYLE_SHEET, "custom.css"])
                .any(|known| known == name) =>
            {
                continue;
            }
            "css" | "scss" | "sass" | "less" => "your own styles go in `static/custom.css`",
            // A library in a folder of its own may work out the names of its parts.
            "js" | "mjs" if !name.contains('/') => {
                "load it in the block `head` of `templates/base.html`"
            }
            _ if ["logo", "favicon"].contains(&&*path.stem().to_lowercase()) => {
                "the logo and icon is `static/logo.*`"
            }
            _ => continue,
        };
        if !is_named(path) {
            faults.push(
                Diagnostic::warning(Problem::UnusedThemeFile, "no page loads this file")
                    .in_file(path)
                    .hint(hint),
            );
        }
    }
    faults
}
