//! Prose as Markdown for a chat, cut into messages that it will take.

use crate::base::text::{harmless, join};

/// The most that a chat takes in one message, as it counts: in UTF-16 units.
const MESSAGE: usize = 2_000;
/// Leaves room in a message for the headings above a paragraph.
const PARAGRAPH: usize = 1_700;
const BETWEEN_MESSAGES: &str = "\n\n---\n\n";

#[derive(Default)]
pub struct Markdown {
    /// Each is a paragraph, with any headings above it.
    blocks: Vec<String>,
    headings: String,
}

impl Markdown {
    pub fn heading(&mut self, level: usize, text: &str) {
        for piece in pieces(text) {
            self.make_room_for(&piece);
            self.headings += &format!("{} {piece}\n\n", "#".repeat(level));
        }
    }

    pub fn paragraph(&mut self, text: &str) {
        for piece in pieces(text) {
            self.make_room_for(&piece);
            self.blocks.push(std::mem::take(&mut self.headings) + &piece);
        }
    }

    fn make_room_for(&mut self, piece: &str) {
        if length(&self.headings) + length(piece) > MESSAGE - 20 {
            self.blocks.push(std::mem::take(&mut self.headings).trim_end().to_owned());
        }
    }

    /// The messages, with a rule between each and the next.
    pub fn finish(mut self) -> String {
        self.blocks.extend(Some(self.headings.trim_end().to_owned()).filter(|h| !h.is_empty()));
        let mut messages: Vec<String> = Vec::new();
        for block in self.blocks {
            match messages.last_mut() {
                Some(message) if length(message) + length(&block) + 10 <= MESSAGE => {
                    *message += &format!("\n\n{block}");
                }
                _ => messages.push(block),
            }
        }
        messages.join(BETWEEN_MESSAGES) + "\n"
    }
}

fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// `text`, escaped, in as few paragraphs as will fit: cut between words where it has any.
fn pieces(text: &str) -> Vec<String> {
    let (mut pieces, mut piece, mut used) = (Vec::new(), String::new(), 0);
    for word in text.split_inclusive(char::is_whitespace) {
        let letters: Vec<char> = word.chars().collect();
        for part in letters.chunks(PARAGRAPH / 4).map(String::from_iter) {
            // A line break takes three characters.
            let cost = length(&escaped(&part)) + if part.ends_with('\n') { 3 } else { 1 };
            if used + cost > PARAGRAPH {
                pieces.push(escaped(&std::mem::take(&mut piece)));
                used = 0;
            }
            piece += &part;
            used += cost;
        }
    }
    pieces.push(escaped(&piece));
    pieces
}

/// `text` as Markdown that shows just that text.
fn escaped(text: &str) -> String {
    let line = |line: &str| {
        let line = line.trim();
        let digits = line.chars().take_while(char::is_ascii_digit).count();
        let each = line.chars().enumerate().map(|(at, c)| {
            let opens_a_block =
                (at == 0 && "-+=".contains(c)) || (at == digits && digits > 0 && ".)".contains(c));
            if opens_a_block || "\\`*_[]<>#|~&@$".contains(c) {
                format!("\\{c}")
            } else {
                c.to_string()
            }
        });
        each.collect::<String>()
    };
    join(harmless(text).lines().map(line), "  \n")
}
