//! `add` and `update`, against real repositories.
