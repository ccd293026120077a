//! Hands out addresses so that no two sources share a file, and no file stands where a folder must,
//! on any system.

use foldhash::{HashMap, HashSet};

use super::Target;
use crate::base::{
    address::{self, Address},
    path::folders_above,
    text::caseless,
};

/// Folders whose files are made later, from the pages themselves.
const RESERVED: [&str; 3] = ["api", "search", super::THEME];

/// Its paths are [`caseless`].
#[derive(Default)]
pub struct Claims {
    files: HashMap<String, Target>,
    folders: HashSet<String>,
}

impl Claims {
    /// Takes an address that the design fixes, before any source can.
    pub fn fix(&mut self, address: &Address, target: Target) {
        self.take(key_of(address), target);
    }

    /// The wanted address if it is free, or else one beside it, with `suffix` in its name.
    pub fn claim(&mut self, wanted: Address, suffix: &str, target: Target) -> Address {
        let key = key_of(&wanted);
        if self.may_take(&wanted, &key) {
            self.take(key, target);
            return wanted;
        }
        let address = self.free_beside(wanted.as_str(), suffix);
        self.fix(&address, target);
        address
    }

    fn take(&mut self, file: String, target: Target) {
        let new_folders: Vec<String> = self.new_folders(&file).map(str::to_owned).collect();
        self.folders.extend(new_folders);
        self.files.insert(file, target);
    }

    /// Above a folder that is in use, there are only folders.
    fn new_folders<'a>(&self, file: &'a str) -> impl Iterator<Item = &'a str> {
        folders_above(file).take_while(|folder| !self.folders.contains(*folder))
    }

    fn free_beside(&self, wanted: &str, suffix: &str) -> Address {
        let wanted = address::portable(wanted);
        let (folder, name) = wanted
            .trim_end_matches('/')
            .rsplit_once('/')
            .unwrap_or(("", wanted.trim_end_matches('/')));
        let mut path = String::new();
        for part in folder.split_terminator('/') {
            let is_free = |candidate: &str| self.may_be_folder(candidate);
            path = first_free(&format!("{path}{part}"), "files", "", is_free) + "/";
        }
        let address = if wanted.ends_with('/') {
            let is_free = |candidate: &str| {
                self.may_be_folder(candidate) && !self.is_taken(&format!("{candidate}/index.html"))
            };
            first_free(&format!("{path}{name}"), suffix, "", is_free) + "/"
        } else {
            let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
            first_free(&format!("{path}{stem}"), suffix, extension, |candidate| {
                !self.is_taken(candidate)
            })
        };
        Address::new(address)
    }

    pub fn is_free(&self, address: &Address) -> bool {
        self.may_take(address, &key_of(address))
    }

    fn may_take(&self, address: &Address, file: &str) -> bool {
        address::is_portable(address.as_str())
            && !is_reserved(address)
            && !self.holds(file)
            && self.new_folders(file).all(|folder| !self.files.contains_key(folder))
    }

    /// What stands at this file, or at one that differs in letter case.
    pub fn at(&self, file: &str) -> Option<Target> {
        self.files.get(&caseless(file)).copied()
    }

    fn may_be_folder(&self, path: &str) -> bool {
        self.at(path).is_none() && !RESERVED.contains(&path)
    }

    fn is_taken(&self, file: &str) -> bool {
        self.holds(&caseless(file))
    }

    fn holds(&self, file: &str) -> bool {
        self.files.contains_key(file) || self.folders.contains(file) || RESERVED.contains(&file)
    }
}

pub fn is_reserved(address: &Address) -> bool {
    RESERVED.contains(&address.as_str().split('/').next().unwrap_or_default())
}

fn key_of(address: &Address) -> String {
    caseless(&address.file())
}

fn first_free(stem: &str, suffix: &str, extension: &str, is_free: impl Fn(&str) -> bool) -> String {
    let candidate = |attempt: usize| match attempt {
        0 => format!("{stem}{extension}"),
        1 => format!("{stem}-{suffix}{extension}"),
        _ => format!("{stem}-{suffix}-{attempt}{extension}"),
    };
    (0..)
        .map(candidate)
        .map(address::shortened)
        .find(|candidate| is_free(candidate))
        .unwrap_or_default()
}
