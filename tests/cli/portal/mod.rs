//! Cards, years, people, learning paths and the page of a whole course.

mod cards;
mod paths;
mod people;
mod whole_course;
mod years;
