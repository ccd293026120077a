//! Access tokens reach no output.
