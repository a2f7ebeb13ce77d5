//! Completions: the script that a shell loads, and the answers when it calls back.

use crate::base::Result;
use crate::command::{Context, Options, Reply, completion};
use clap_complete::env::Shells;
use std::io::Write;

/// Set by the shell's hook when it calls back for candidates.
const ASKING: &str = "COVEN_COMPLETE";

/// clap's own script hides from us whether the word being typed has an open quote.
const BASH: &str = r#"_coven() {
    local word
    COMPREPLY=()
    while IFS= read -r word || [[ -n $word ]]; do
        COMPREPLY+=("$word")
    done < <(COVEN_COMPLETE=bash _CLAP_COMPLETE_INDEX=$COMP_CWORD coven -- "${COMP_WORDS[@]}")
    if [[ ${COMPREPLY-} == */ ]]; then
        compopt -o nospace 2> /dev/null
    fi
}
complete -o bashdefault -F _coven coven
"#;

pub fn script(shell: &str, context: &Context) -> Result<Reply> {
    context.not_json("completions")?;
    let mut script = Vec::new();
    match Shells::builtins().completer(shell) {
        Some(hook) if shell != "bash" => {
            hook.write_registration(ASKING, "coven", "coven", "coven", &mut script).ok();
        }
        _ => script.extend(BASH.as_bytes()),
    }
    Ok(Reply::Text(String::from_utf8_lossy(&script).into_owned()))
}

/// Says whether it was the shell that asked.
pub fn answer_the_shell() -> bool {
    let Ok(shell) = std::env::var(ASKING) else { return false };
    let arguments = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let typed: Vec<String> = arguments.skip_while(|word| word != "--").skip(1).collect();
    let mut out = std::io::stdout();
    if shell == "bash" {
        let between = std::env::var("_CLAP_IFS").unwrap_or("\n".to_owned());
        write!(out, "{}", for_bash(&typed).join(&between)).ok();
    } else if let Some(hook) = Shells::builtins().completer(&shell) {
        // The others have backslashes in paths, and take the quotes off themselves.
        let is_posix = matches!(shell.as_str(), "zsh" | "fish");
        let words: Vec<String> = typed
            .iter()
            .map(|word| if is_posix { unquoted(word).0 } else { word.clone() })
            .collect();
        let mut grammar =
            completion::grammar_for(words.get(1..).unwrap_or_default(), Options::default());
        let (words, folder) = (words.into_iter().map(Into::into), std::env::current_dir().ok());
        hook.write_complete(&mut grammar, words.collect(), folder.as_deref(), &mut out).ok();
    }
    true
}

/// Bash splits words at `=` and `:` too, and puts a candidate on the line just as it is.
fn for_bash(typed: &[String]) -> Vec<String> {
    let at = std::env::var("_CLAP_COMPLETE_INDEX").ok().and_then(|at| at.parse().ok());
    let pieces = typed.get(1..=at.unwrap_or(0)).unwrap_or_default();
    let is_a_break = |piece: &String| matches!(piece.as_str(), "=" | ":");
    let words = pieces.chunk_by(|a, b| is_a_break(a) || is_a_break(b));
    let words: Vec<String> =
        words.map(|word| word.iter().map(|piece| unquoted(piece).0).collect()).collect();

    let (replaced, quote) = pieces
        .last()
        .filter(|last| !is_a_break(last))
        .map(|last| unquoted(last))
        .unwrap_or_default();
    let kept = words.last().and_then(|word| word.strip_suffix(&replaced)).unwrap_or_default();
    let candidates = completion::candidates(&words, Options::default());
    let rests = candidates.iter().filter_map(|word| word.strip_prefix(kept));
    rests.map(|rest| rest.chars().map(|c| escaped(c, quote)).collect()).collect()
}

fn escaped(c: char, open_quote: Option<char>) -> String {
    match (open_quote, c) {
        (Some('\''), '\'') => r"'\''".to_owned(),
        (Some('"'), '"' | '\\' | '$' | '`') => format!("\\{c}"),
        (None, _) if c.is_ascii() && !c.is_alphanumeric() && !"-_./,".contains(c) => {
            format!("\\{c}")
        }
        _ => c.to_string(),
    }
}

/// What a word that is being typed says so far, and the quote that it has left open.
fn unquoted(typed: &str) -> (String, Option<char>) {
    let closed = |quote: Option<char>| {
        let words = shlex::split(&typed.chars().chain(quote).collect::<String>())?;
        Some((words.join(" "), quote))
    };
    [None, Some('"'), Some('\'')].into_iter().find_map(closed).unwrap_or((typed.to_owned(), None))
}
