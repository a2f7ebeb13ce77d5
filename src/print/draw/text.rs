//! Text with bold, italics, colours and gaps for icons, and the marks that a designer types.

use super::colour::Colour;
use crate::base::text::harmless;
use std::ops::Range;

/// Stands in a gap. It is never drawn; being a letter, it stays on a line with the next word.
const GAP: &str = "W";

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Text {
    pub(super) letters: String,
    /// End to end, over all the letters.
    pub(super) spans: Vec<(Range<usize>, Look)>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Look {
    pub bold: bool,
    pub italic: bool,
    pub colour: Option<Colour>,
    /// The span is a gap, which its writer knows by this number.
    pub gap: Option<usize>,
}

impl<S: AsRef<str>> From<S> for Text {
    fn from(words: S) -> Self {
        let mut text = Self::default();
        text.push(words.as_ref(), Look::default());
        text
    }
}

impl Text {
    /// Honours `**bold**`, `*italic*` and `\n`. An asterisk that stresses nothing, as in `2 * 3`
    /// or `*/*`, is printed.
    pub fn marked_up(typed: &str) -> Self {
        let mut text = Self::default();
        text.push_marked_up(&typed.replace("\\n", "\n"), Look::default());
        text
    }

    fn push_marked_up(&mut self, typed: &str, look: Look) {
        let mut rest = typed;
        while let Some(at) = rest.find('*') {
            let (before, starred) = rest.split_at(at);
            self.push(before, look);
            let stress =
                stress(starred).filter(|_| !before.ends_with(|c: char| c.is_ascii_digit()));
            rest = if let Some((stars, inside, after)) = stress {
                let (bold, italic) = (look.bold || stars > 1, look.italic || stars != 2);
                self.push_marked_up(inside, Look { bold, italic, ..look });
                after
            } else {
                let (stars, after) = starred.split_at(leading_stars(starred));
                self.push(stars, look);
                after
            };
        }
        self.push(rest, look);
    }

    pub fn push(&mut self, words: &str, look: Look) {
        let start = self.letters.len();
        self.letters += &harmless(words).replace('\t', " ");
        let end = self.letters.len();
        match self.spans.last_mut() {
            _ if start == end => {}
            Some((range, last)) if *last == look && look.gap.is_none() => range.end = end,
            _ => self.spans.push((start..end, look)),
        }
    }

    pub fn push_gap(&mut self, number: usize) {
        self.push(GAP, Look { gap: Some(number), ..Look::default() });
    }

    pub fn as_str(&self) -> &str {
        &self.letters
    }

    pub fn spans(&self) -> impl Iterator<Item = (&str, Look)> {
        self.spans
            .iter()
            .filter_map(|(range, look)| Some((self.letters.get(range.clone())?, *look)))
    }

    /// The first so many bytes, and then an ellipsis.
    pub(super) fn cut_at(&self, end: usize) -> Self {
        let mut kept = Self::default();
        for (range, look) in self.spans.iter().filter(|(range, _)| range.start < end) {
            kept.push(self.letters.get(range.start..range.end.min(end)).unwrap_or_default(), *look);
        }
        kept.push("…", Look::default());
        kept
    }
}

fn leading_stars(text: &str) -> usize {
    text.len() - text.trim_start_matches('*').len()
}

/// If `starred` opens a stress: how many asterisks do, what is inside, and what follows.
fn stress(starred: &str) -> Option<(usize, &str, &str)> {
    let (stars, rest) = starred.split_at(leading_stars(starred));
    if stars.len() > 3 || rest.starts_with(|c: char| c.is_whitespace() || c == '/') {
        return None;
    }
    rest.match_indices('*').enumerate().find_map(|(inner_stars, (at, _))| {
        let (inside, closing) = rest.split_at(at);
        let after = closing.strip_prefix(stars).filter(|after| !after.starts_with('*'))?;
        let inner_pairs_closed = (inner_stars % 2 == 0 && !inside.ends_with('*'))
            || inner_stars == 2 * (3 - stars.len());
        let closes = inner_pairs_closed && !inside.ends_with(char::is_whitespace);
        closes.then_some((stars.len(), inside, after))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Bold in braces, italics in angles.
    fn shown(typed: &str) -> String {
        let text = Text::marked_up(typed);
        let spans = text.spans().map(|(words, look)| match (look.bold, look.italic) {
            (true, true) => format!("{{<{words}>}}"),
            (true, false) => format!("{{{words}}}"),
            (false, true) => format!("<{words}>"),
            (false, false) => words.to_owned(),
        });
        spans.collect()
    }

    #[test]
    fn asterisks_stress_words() {
        assert_eq!(shown("**Hex:** draw *one*.\\nStop"), "{Hex:} draw <one>.\nStop");
        assert_eq!(shown("***all***"), "{<all>}");
        assert_eq!(shown("**a *b* c**"), "{a }{<b>}{ c}");
        assert_eq!(shown("*a **b** c*"), "<a >{<b>}< c>");
        assert_eq!(shown("**a *b***"), "{a }{<b>}");
        assert_eq!(shown("*żółć* i *więcej*"), "<żółć> i <więcej>");
    }

    #[test]
    fn other_asterisks_are_printed() {
        for typed in
            ["2 * 3 * 4", "2*3*4", "a */* beast or a */* bird", "*open", "* a\n* b", "****"]
        {
            assert_eq!(shown(typed), typed);
        }
    }
}
