//! The options that a project or a note sets for all of its code cells.

use serde_json::Value;

/// Names and values as a cell would state them. A later one overrides an earlier one.
#[derive(Clone, Debug, Default, Hash)]
pub struct CellOptions(pub Vec<(String, String)>);

impl CellOptions {
    /// From the keys of Quarto, knitr and MyST-NB, in a project file or in front matter.
    pub fn among<'v>(get: impl Fn(&str) -> Option<&'v Value>) -> Self {
        let mut options = Self::default();
        options.add_keys(&get);
        // Of several formats, ours is HTML. Slides are published as a page too.
        let formats = get("format").unwrap_or(&Value::Null);
        if let Some(format) = formats.get("html").or(formats.get("revealjs")) {
            options.add_keys(&|key| format.get(key));
        }
        options
    }

    /// From MyST-NB's settings in a `conf.py`.
    pub fn of_conf(conf: &Value) -> Self {
        let mut options = Self::default();
        for (key, value) in conf.as_object().into_iter().flatten() {
            if let Some(option @ ("remove_code_source" | "remove_code_outputs")) =
                key.strip_prefix("nb_")
            {
                options.0.push((option.to_owned(), value.to_string()));
            } else if key == "nb_output_stderr"
                && value.as_str().is_some_and(|it| it.starts_with("remove"))
            {
                options.0.push(("warning".to_owned(), false.to_string()));
            }
        }
        options
    }

    fn add_keys<'v>(&mut self, get: &dyn Fn(&str) -> Option<&'v Value>) {
        // At the top, `output` names R Markdown's formats, and `include` is a setting of ours.
        for key in ["echo", "warning", "code-fold"] {
            if let Some(Value::Bool(flag)) = get(key) {
                self.0.push((key.to_owned(), flag.to_string()));
            }
        }
        let of_knitr = get("knitr").and_then(|knitr| knitr.get("opts_chunk"));
        for table in [of_knitr, get("execute"), get("mystnb")].into_iter().flatten() {
            for (key, value) in table.as_object().into_iter().flatten() {
                self.0.push((key.clone(), value.to_string()));
            }
        }
    }
}
