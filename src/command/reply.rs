//! What a command answers with.

use super::words::Words;
use crate::base::{Result, limits};
use crate::view::{Page, next_labels};
use serde_json::Value;
use std::io::{self, Write};

pub enum Reply {
    Page(Page),
    Json(Value),
    /// In a format of its own, such as CSV.
    Text(String),
    /// Output that may be too big to hold.
    Stream(Writer),
}

type Writer = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()>>;

impl Reply {
    /// With the command to go on with, if it is for a person.
    pub fn followed_by(self, next: Words) -> Self {
        self.followed_by_one_of([next])
    }

    /// The likeliest goes first.
    pub fn followed_by_one_of(mut self, next: impl IntoIterator<Item = Words>) -> Self {
        if let Self::Page(page) = &mut self {
            for (words, label) in next.into_iter().zip(next_labels()) {
                page.command(label, words.command());
            }
        }
        self
    }

    /// For a reply that is shown later, as part of something else.
    pub fn kept(self) -> Result<(Page, Value)> {
        let text = match self {
            Self::Page(page) => return Ok((page, Value::Null)),
            Self::Json(object) => return Ok((Page::default(), object)),
            Self::Text(text) => text,
            Self::Stream(write) => {
                let mut kept = Capped(Vec::new());
                write(&mut kept).map_err(|_| {
                    error!(
                        Limit,
                        "this is past the limit of 32 MiB of output to keep",
                        "Run it as a command of its own."
                    )
                })?;
                String::from_utf8_lossy(&kept.0).into_owned()
            }
        };
        let object = serde_json::from_str(&text).unwrap_or_default();
        Ok((Page::of(|page| page.verbatim(text)), object))
    }
}

struct Capped(Vec<u8>);

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > limits::FILE.most {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
