//! Keeps the meaning that release 1 gave to the phrases of a set in a TOML file.

use crate::card_game::Type;
use crate::card_game::language::release_1::{Keep, rewritten};
use toml::de::{DeTable, DeValue};

/// `format` is the file's, if it gives one.
pub fn in_set(set: &mut DeTable<'_>, format: Option<i64>) {
    if format.is_some_and(|format| format > 1) {
        return;
    }
    let rites = set.get("rites").and_then(|rites| rites.get_ref().as_array()).into_iter().flatten();
    let types =
        rites.filter_map(|rite| rite.get_ref().get("types")?.get_ref().as_array()).flatten();
    let types =
        types.filter_map(|kind| Some(Type::from(kind.get_ref().as_str()?.to_owned()))).collect();
    rewrite(set, Keep::IfMeant { types: &types, stored: format.is_some() });
}

/// A match that names no language is release 1's, whatever format it has come to.
pub fn in_match(game: &mut DeTable<'_>) {
    if !game.contains_key("language")
        && let Some(DeValue::Table(set)) = game.get_mut("set").map(|set| set.get_mut())
    {
        rewrite(set, Keep::Always);
    }
}

fn rewrite(set: &mut DeTable<'_>, keep: Keep<'_>) {
    for card in set.iter_mut().flat_map(|(_, cards)| items(cards.get_mut())) {
        let DeValue::Table(card) = card else { continue };
        for (key, phrases) in card.iter_mut() {
            for phrase in items(phrases.get_mut()) {
                if let Some(kept) =
                    phrase.as_str().and_then(|text| rewritten(key.get_ref(), text, keep))
                {
                    *phrase = DeValue::String(kept.into());
                }
            }
        }
    }
}

fn items<'a, 'i>(list: &'a mut DeValue<'i>) -> impl Iterator<Item = &'a mut DeValue<'i>> {
    let items = if let DeValue::Array(items) = list { Some(items.iter_mut()) } else { None };
    items.into_iter().flatten().map(|item| item.get_mut())
}
