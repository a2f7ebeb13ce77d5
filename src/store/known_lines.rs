//! The story is most of an old campaign's file, and a step only changes its end. Lines that were
//! read before, letter for letter, need not be read again.

use super::Draft;
use crate::campaign::Campaign;
use crate::import::toml_file;

const HEADER: &str = "\n[story]\n";

/// The campaign in `text`, if its story begins as that of `known` does and it has no fault.
pub fn read_beside(text: &str, known: &Draft<Campaign>) -> Option<Campaign> {
    let ((head, story), (_, known_story)) = (halves(text)?, halves(&known.text)?);
    let (mut rest, mut shared) = (story, Vec::new());
    for line in known_story.split_inclusive('\n') {
        let key = line.split_once(" = { ").filter(|_| line.ends_with(" }\n"));
        let number = key.and_then(|(key, _)| key.parse::<u32>().ok());
        let Some((number, after)) = number.zip(rest.strip_prefix(line)) else { break };
        shared.push(known.document.story.get_key_value(&number.into())?);
        rest = after;
    }
    toml_file::read_completed(&[head, HEADER, rest].concat(), |town: &mut Campaign| {
        let expected = town.story.len() + shared.len();
        town.story.extend(shared.into_iter().map(|(id, entry)| (*id, entry.clone())));
        town.story.len() == expected
    })
}

/// Before the story's header and after it, unless that might be inside a text of several lines.
fn halves(text: &str) -> Option<(&str, &str)> {
    text.split_once(HEADER).filter(|_| !text.contains("\"\"\"") && !text.contains("'''"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Document;

    const NOTE: &str = "{ month = 1, type = \"note\", note = N, text = \"Rain\" }";

    fn with_story(keys: &[&str]) -> String {
        let head = include_str!("../../campaigns/harrows-end.toml").split_once(HEADER).unwrap().0;
        let lines = keys.iter().map(|key| format!("{key} = {}\n", NOTE.replace('N', key)));
        [head, HEADER, &lines.collect::<String>()].concat()
    }

    #[test]
    fn it_reads_as_the_whole_text_does_or_not_at_all() {
        let known = Draft::<Campaign>::parse(with_story(&["1", "2", "3"])).unwrap();
        let sound = [
            with_story(&["1", "2", "3", "4"]),
            with_story(&["1", "2"]),
            with_story(&["1", "3"]),
            with_story(&["1", "2", "3"])
                .replace("note = 2, text = \"Rain", "note = 2, text = \"Sun"),
        ];
        for text in sound {
            assert_eq!(read_beside(&text, &known), Some(toml_file::read(&text).unwrap()));
        }
        let faulty = [
            with_story(&["1", "2", "3", "2"]),
            with_story(&["1", "2", "3", "4"]).replace("note = 4", "note = 1"),
            with_story(&["1", "2", "3"]) + "4 = {",
        ];
        for text in faulty {
            assert_eq!(read_beside(&text, &known), None);
            assert!(Campaign::read_knowing(&text, &known).is_err());
        }
    }
}
