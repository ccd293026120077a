//! What hiding solutions takes, and what it leaves.
