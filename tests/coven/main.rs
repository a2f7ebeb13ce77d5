//! The product as its users meet it: through the binary, a file for each feature.

mod docs;
mod harness;
