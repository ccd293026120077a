//! The API index, and the uses of each name in it.

use std::collections::BTreeMap;

use super::{
    View, Viewer,
    indexes::{Counted, Group, GroupsPage},
    links::{Link, Mention},
    note::RetiredView,
};
use crate::{
    archive::{MaterialId, MaterialKind},
    code::{self, ApiName, Family},
    routes::{ApiId, Page, Target, USES_PER_PAGE},
};

views! {
    struct ApiNamePage<'a> {
        family: &'static str,
        /// On all its pages together.
        uses: usize,
        retired: Vec<RetiredView>,
        /// The newest first, as are the files.
        lessons: Vec<Mention<'a>>,
        files: Vec<Mention<'a>>,
        previous: Option<Link<'a>>,
        next: Option<Link<'a>>,
    }
}

impl<'a> Viewer<'a> {
    pub fn api(self) -> View {
        let mut families: BTreeMap<Family, Vec<Counted>> = BTreeMap::new();
        for (api, users) in &self.book.linked.api {
            let link = self.link(&api.name, self.book.routes.api_page(api));
            families.entry(api.family).or_default().push(Counted { link, count: users.len() });
        }
        let groups = families.into_iter().map(|(family, members)| Group { name: family.name().to_owned(), members });
        self.index("api.html", "api", GroupsPage { groups: groups.collect() })
    }

    pub fn api_name(self, id: ApiId, part: usize) -> View {
        let api = self.book.routes.api_name(id);
        let users = self.book.linked.api.get(api).map_or(&[][..], Vec::as_slice);
        let shown = users.chunks(USES_PER_PAGE).nth(part).unwrap_or_default();
        let (files, lessons): (Vec<_>, Vec<_>) =
            shown.iter().partition(|id| self.book.archive[**id].kind == MaterialKind::Source);
        let neighbour = |part: usize, key| {
            let page = Page::ApiName(id, part);
            self.book.routes.get(Target::Page(page)).map(|_| self.link(self.words.get("api", key), Some(page)))
        };
        let page = ApiNamePage {
            family: api.family.name(),
            uses: users.len(),
            retired: code::retired_in(&api.name).into_iter().map(RetiredView::of).collect(),
            lessons: self.mentions_of(api, &lessons),
            files: self.mentions(&files),
            previous: part.checked_sub(1).and_then(|part| neighbour(part, "newer")),
            next: neighbour(part + 1, "older"),
        };
        View::new("api-name.html", &api.name, page).below("api")
    }

    /// A deck is linked at the first slide that names it.
    fn mentions_of(self, api: &ApiName, lessons: &[MaterialId]) -> Vec<Mention<'a>> {
        let mut mentions = self.mentions(lessons);
        for (mention, id) in mentions.iter_mut().zip(lessons) {
            if let Some(content) = self.book.archive[*id].deck.as_ref().and_then(|deck| deck.content())
                && let Some(href) = &mut mention.href
            {
                *href += &format!("#{}", content.headings[content.api[api]].id);
            }
        }
        mentions
    }
}
