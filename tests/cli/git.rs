//! Git decides what is ignored, tracked and checked out.
