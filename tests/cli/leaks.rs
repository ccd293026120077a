//! What a course's own generator hides stays hidden.
