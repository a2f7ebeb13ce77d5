//! The cards and the story are most of a campaign's file, and a step changes few of their lines.
//! Lines that were read before, letter for letter, need not be read again.

use super::Draft;
use crate::base::Numbered;
use crate::campaign::Campaign;
use crate::import::toml_file;

const CARDS: &str = "\n[cards]\n";
const STORY: &str = "\n[story]\n";

/// The campaign in `text`, if it has no fault and its lines can be held against those of `known`.
pub fn read_beside(text: &str, known: &Draft<Campaign>) -> Option<Campaign> {
    // Inside a text of several lines, anything may look like a header.
    if [text, &known.text].iter().any(|text| text.contains("\"\"\"") || text.contains("'''")) {
        return None;
    }
    let (text, cards) = without_known(text, &known.text, CARDS)?;
    let (text, story) = without_known(&text, &known.text, STORY)?;
    toml_file::read_completed(&text, |town: &mut Campaign| {
        put_back(&cards, &known.document.cards, &mut town.cards)
            && put_back(&story, &known.document.story, &mut town.story)
    })
}

/// `text` without the lines with which that table begins in `known` too, and their numbers.
fn without_known(text: &str, known: &str, header: &str) -> Option<(String, Vec<u32>)> {
    let ((head, mut rest), (_, known)) = (text.split_once(header)?, known.split_once(header)?);
    let mut numbers = Vec::new();
    for line in known.split_inclusive('\n') {
        let key = line.split_once(" = { ").filter(|_| line.ends_with(" }\n"));
        let number = key.and_then(|(key, _)| key.parse::<u32>().ok());
        let Some((number, after)) = number.zip(rest.strip_prefix(line)) else { break };
        numbers.push(number);
        rest = after;
    }
    Some(([head, header, rest].concat(), numbers))
}

/// Says whether each was known, and was not among those that were read.
fn put_back<K: Ord + From<u32>, V: Clone>(
    numbers: &[u32],
    known: &Numbered<K, V>,
    read: &mut Numbered<K, V>,
) -> bool {
    numbers.iter().all(|number| {
        let entry = known.get(&K::from(*number));
        entry.is_some_and(|entry| read.insert(K::from(*number), entry.clone()).is_none())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Document;

    const NOTE: &str = "{ month = 1, type = \"note\", note = N, text = \"Rain\" }";

    fn with_story(keys: &[&str]) -> String {
        let head = include_str!("../../campaigns/harrows-end.toml").split_once(STORY).unwrap().0;
        let lines = keys.iter().map(|key| format!("{key} = {}\n", NOTE.replace('N', key)));
        [head, STORY, &lines.collect::<String>()].concat()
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
            with_story(&["1"]).replace("My voice", "My song"),
        ];
        for text in sound {
            assert_eq!(read_beside(&text, &known), Some(toml_file::read(&text).unwrap()));
        }
        let faulty = [
            with_story(&["1", "2", "3", "2"]),
            with_story(&["1", "2", "3", "4"]).replace("note = 4", "note = 1"),
            with_story(&["1", "2", "3"]) + "4 = {",
            with_story(&["1"]).replace("\n9 = { colour", "\n2 = { colour"),
        ];
        for text in faulty {
            assert_eq!(read_beside(&text, &known), None);
            assert!(Campaign::read_knowing(&text, &known).is_err());
        }
    }
}
