//! The marks that people type before the lines of a list.

/// The line without its `-` or its `12.`, and whether it had one.
pub fn without_bullet(line: &str) -> (&str, bool) {
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if after_number.len() < line.len() {
        after_number.strip_prefix(['.', ')'])
    } else {
        line.strip_prefix(['-', '*', '•', '–', '+', '·'])
    };
    match rest {
        Some(rest) if rest.is_empty() || rest.starts_with(char::is_whitespace) => {
            (rest.trim_start(), true)
        }
        _ => (line, false),
    }
}
