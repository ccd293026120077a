//! What the site's owner sets, and the reader of YAML that front matter and project files use too.

mod config;
mod patterns;
mod yaml;

pub use config::Config;
pub use patterns::Patterns;
pub use yaml::Settings;
