//! Reads Python source and checks the result. These are one binary, to link once.

mod decoding;
mod stages;
mod syntax;
