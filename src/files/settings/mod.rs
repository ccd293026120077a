//! What the site's owner sets, and the readers of settings that front matter and project files use
//! too.

mod config;
mod foreign;
mod keys;
mod misplaced;
mod numbers;
mod patterns;
mod syntax;

pub use config::{Config, Solutions};
pub use foreign::{is_off, is_on, list_of, read_json, read_toml, read_yaml, text_of};
pub use keys::Settings;
pub use misplaced::misplaced_settings;
pub use patterns::Patterns;
