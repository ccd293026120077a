//! The API index, and the uses of each name in it.

use std::{borrow::Cow, collections::BTreeMap};

use super::{
    View, Viewer,
    links::{Counted, LinkView, MentionView},
    note::RetiredView,
};
use crate::{
    archive::{
        catalog::{MaterialId, MaterialKind},
        routes::{ApiId, Page, Target, USES_PER_PAGE},
    },
    base::address,
    formats::{
        code::{self, ApiName, Family},
        document::Heading,
    },
};

/// A name's page links to this many uses in one file or lesson.
const MAX_PLACES: usize = 30;

views! {
    struct ApiPage<'a> {
        groups: Vec<Group<'a>>,
    }

    struct Group<'a> {
        name: String,
        members: Vec<Counted<'a>>,
    }

    struct ApiNamePage<'a> {
        family: &'static str,
        /// On all its pages together.
        uses: usize,
        retired: Vec<RetiredView>,
        /// The newest first, as are the files.
        lessons: Vec<MentionView<'a>>,
        files: Vec<MentionView<'a>>,
        previous: Option<LinkView<'a>>,
        next: Option<LinkView<'a>>,
    }
}

impl<'a> Viewer<'a> {
    pub fn api(self) -> View {
        let mut families: BTreeMap<Family, Vec<Counted>> = BTreeMap::new();
        for (api, users) in &self.book.linked.api {
            let link = self.link(&api.name, self.book.routes.api_page(api));
            families
                .entry(api.family)
                .or_default()
                .push(Counted { link, count: users.len() });
        }
        let groups = families
            .into_iter()
            .map(|(family, members)| Group { name: family.name().to_owned(), members });
        self.index("api.html", "api", ApiPage { groups: groups.collect() })
    }

    pub fn api_name(self, id: ApiId, part: usize) -> View {
        let api = self.book.routes.api_name(id);
        let users = self.book.linked.api.get(api).map_or(&[][..], Vec::as_slice);
        let shown = users.chunks(USES_PER_PAGE).nth(part).unwrap_or_default();
        let (files, lessons): (Vec<_>, Vec<_>) = shown
            .iter()
            .partition(|id| self.book.archive[**id].kind == MaterialKind::Source);
        let neighbour = |part: usize, key| {
            let page = Page::ApiName(id, part);
            self.book
                .routes
                .get(Target::Page(page))
                .map(|_| self.link(self.words.get("api", key), Some(page)))
        };
        let page = ApiNamePage {
            family: api.family.name(),
            uses: users.len(),
            retired: code::retired_in(&api.name)
                .into_iter()
                .map(|feature| self.retired(feature))
                .collect(),
            lessons: self.mentions_of(api, &lessons),
            files: self.mentions_of(api, &files),
            previous: part.checked_sub(1).and_then(|part| neighbour(part, "newer")),
            next: neighbour(part + 1, "older"),
        };
        View::new("api-name.html", &api.name, page).below("api")
    }

    /// Each leads to its first use, and lists the others.
    fn mentions_of(self, api: &ApiName, users: &[MaterialId]) -> Vec<MentionView<'a>> {
        let mut mentions = self.mentions(users);
        for (mention, id) in mentions.iter_mut().zip(users) {
            let Some(page) = mention.href.take() else { continue };
            let places = self.places_using(api, *id);
            mention.more_places = places.len().saturating_sub(MAX_PLACES);
            for (title, anchor) in places.into_iter().take(MAX_PLACES) {
                mention.places.push(LinkView {
                    title,
                    href: Some(format!("{page}#{}", address::escape(&anchor))),
                });
            }
            mention.href = mention
                .places
                .first()
                .and_then(|first| first.href.clone())
                .or(Some(page));
        }
        mentions
    }

    /// The title and the anchor of each line of a file or section of a lesson. Of a deck, the first
    /// slide.
    fn places_using(self, api: &ApiName, id: MaterialId) -> Vec<(Cow<'a, str>, Cow<'a, str>)> {
        let material = &self.book.archive[id];
        let of_heading =
            |heading: &'a Heading| (heading.text.as_str().into(), heading.id.as_str().into());
        if let Some(content) = material.deck.as_ref().and_then(|deck| deck.content()) {
            return vec![of_heading(&content.headings[content.api[api]])];
        }
        if let Some(code) = &material.code {
            let title =
                |line: u32| self.words.get("script", "line").replace("{n}", &line.to_string());
            return code
                .listing
                .lines_using(api)
                .map(|line| (title(line).into(), format!("L{line}").into()))
                .collect();
        }
        let Some(body) = self.book.linked.body(id) else { return Vec::new() };
        let document = &body.note.document;
        let place = |section: usize| match document.sections[section].heading {
            Some(heading) => of_heading(&document.headings[heading]),
            None => (self.words.get("api", "top").into(), "".into()),
        };
        body.sections_using(api).into_iter().map(place).collect()
    }
}
