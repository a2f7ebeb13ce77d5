//! One command from a shell: its prompts, its output and its exit status.

mod completion;

mod output;
mod progress;
mod prompts;
mod start;
mod unseen;

pub use start::run;
