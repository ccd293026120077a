//! A topic's page, and the index of topics.

use super::{
    View, Viewer,
    card::Card,
    links::{Counted, MentionView},
    record::Work,
};
use crate::archive::{
    catalog::{Topic, TopicId},
    routes::Page,
};

views! {
    struct TopicsPage<'a> {
        topics: Vec<Counted<'a>>,
    }

    struct TopicPage<'a> {
        courses: Vec<Card<'a>>,
        lessons: Vec<MentionView<'a>>,
        works: Vec<Work<'a>>,
    }
}

impl<'a> Viewer<'a> {
    pub fn topics(self) -> View {
        self.index("topics.html", "topics", TopicsPage { topics: self.counted_topics() })
    }

    pub fn counted_topics(self) -> Vec<Counted<'a>> {
        let counted = |(index, topic): (usize, &'a Topic)| Counted {
            link: self.link(&topic.name, Some(Page::Topic(TopicId(index)))),
            count: topic.courses.len() + topic.lessons.len() + topic.records.len(),
        };
        self.book.archive.topics.iter().enumerate().map(counted).collect()
    }

    pub fn topic(self, id: TopicId) -> View {
        let topic = &self.book.archive[id];
        let page = TopicPage {
            courses: self.cards(topic.courses.iter().copied()),
            lessons: self.mentions(&topic.lessons),
            works: self.works(&topic.records),
        };
        View::new("topic.html", &topic.name, page).below("topics")
    }
}
