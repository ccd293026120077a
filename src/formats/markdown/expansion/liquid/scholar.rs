//! The tags of jekyll-scholar, as the citations and the directive that any note may have.

use super::{render::Renderer, template::TemplateTag, value::Object};

/// The options that no value follows.
const SWITCHES: [&str; 8] = [
    "-c",
    "--cited",
    "-C",
    "--cited_in_order",
    "-A",
    "--suppress_author",
    "-r",
    "--remove_duplicates",
];

/// What follows a tag's name: `key other --locator 3`.
#[derive(Default)]
struct Call<'t> {
    keys: Vec<&'t str>,
    /// Each with the first word of its value.
    options: Vec<(&'t str, &'t str)>,
}

impl Renderer<'_, '_> {
    pub fn scholar_tag(&mut self, tag: TemplateTag<'_>) {
        let markup = self.capture(|renderer| renderer.render(tag.markup));
        let call = Call::parse(&markup);
        if tag.name != "bibliography" {
            let mentions = (0..call.keys.len()).map(|index| self.mention(&call, index));
            let citation = format!("[{}]", Vec::from_iter(mentions).join("; "));
            return self.out.write(&citation, tag.whole);
        }
        if call
            .values(&["-c", "--cited", "-C", "--cited_in_order"])
            .next()
            .is_none()
        {
            let files = Vec::from_iter(call.values(&["-f", "--file"])).join(" ");
            for line in [&format!("```{{bibliography}} {files}"), ":all:", "```"] {
                self.out.write_line(line, tag.whole);
            }
        }
    }

    /// A key may be the name of a variable.
    fn mention(&self, call: &Call<'_>, index: usize) -> String {
        let key = call.keys[index];
        let key = self
            .assigned
            .get(key)
            .map_or_else(|| key.to_owned(), Object::to_string);
        let sign = call.values(&["-A", "--suppress_author"]).next().map_or("@", |_| "-@");
        let label = call.values(&["-L", "--label"]).nth(index).unwrap_or("p.");
        match call.values(&["-l", "--locator"]).nth(index) {
            Some(locator) => format!("{sign}{{{key}}}, {label} {locator}"),
            None => format!("{sign}{{{key}}}"),
        }
    }
}

impl<'t> Call<'t> {
    fn parse(markup: &'t str) -> Self {
        let mut call = Self::default();
        let mut words = markup.split_whitespace().map(|word| word.trim_matches(['"', '\'']));
        while let Some(word) = words.next() {
            if SWITCHES.contains(&word) {
                call.options.push((word, ""));
            } else if word.starts_with('-') {
                call.options.push((word, words.next().unwrap_or_default()));
            } else if call.options.is_empty() {
                call.keys.push(word);
            }
        }
        call
    }

    fn values(&self, names: &[&str]) -> impl Iterator<Item = &'t str> {
        self.options
            .iter()
            .filter(|(name, _)| names.contains(name))
            .map(|(_, value)| *value)
    }
}
