//! Reads the records and the code that the selection lets through.

mod code;
mod records;

pub use self::{
    code::{Code, Programs, read_programs},
    records::Records,
};
