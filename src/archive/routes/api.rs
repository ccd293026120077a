//! The pages of the API index. They get their addresses last, since only linked notes tell which
//! names are used.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::{Page, Routes, Target};
use crate::{
    archive::catalog::MaterialId,
    base::{address::Address, slug},
    formats::code::ApiName,
};

/// A name with more uses goes on at `api/NAME/2/`.
pub const USES_PER_PAGE: usize = 500;
/// Leaves room within the 255 bytes that file systems allow a name.
const MAX_NAME_BYTES: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ApiId(usize);

impl Routes {
    pub fn with_api(mut self, uses: &BTreeMap<ApiName, Vec<MaterialId>>) -> Self {
        self.api = uses.keys().cloned().collect();
        let mut names: Vec<_> = uses.iter().enumerate().collect();
        // Of spellings that differ only in case, `cudaMemcpy` keeps its plain address before
        // `cudaMemCpy`.
        names.sort_by_key(|(_, (api, _))| api.name.bytes().filter(u8::is_ascii_uppercase).count());
        let mut taken = HashSet::default();
        for (index, (api, users)) in names {
            let is_safe = |c: char| c.is_ascii_alphanumeric() || c == '_';
            let mut folder = api.name.replace(|c| !is_safe(c), "-");
            let is_faithful =
                api.name.chars().all(|c| is_safe(c) || c == ' ') && folder.len() <= MAX_NAME_BYTES;
            if !is_faithful || !taken.insert(folder.to_lowercase()) {
                folder =
                    slug::fingerprinted(&folder, &format!("{} {}", api.family.name(), api.name));
            }
            for part in 0..users.len().div_ceil(USES_PER_PAGE) {
                let rest = if part == 0 { String::new() } else { format!("{}/", part + 1) };
                let page = Page::ApiName(ApiId(index), part);
                self.fix(Address::new(format!("api/{folder}/{rest}")), Target::Page(page));
            }
        }
        self
    }

    /// The first page of a name's uses.
    pub fn api_page(&self, name: &ApiName) -> Option<Page> {
        self.api
            .binary_search(name)
            .ok()
            .map(|index| Page::ApiName(ApiId(index), 0))
    }

    pub fn api_name(&self, id: ApiId) -> &ApiName {
        &self.api[id.0]
    }
}
