//! Quoting a word, so that a POSIX shell and a script both read it back as it is.

pub fn quoted(word: &str) -> String {
    let plain = |c: char| c.is_alphanumeric() || "-_.,:/=@+".contains(c);
    if !word.is_empty() && !word.starts_with('=') && word.chars().all(plain) {
        word.to_owned()
    } else if !word.contains(['"', '\\', '$', '`', '!', '\n']) {
        // Easier to read round an apostrophe, and Windows' shells take it too.
        format!("\"{word}\"")
    } else {
        shell_escape::unix::escape(word.into()).into_owned()
    }
}
