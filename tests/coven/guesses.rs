//! Commands as people guess them.

use crate::harness::{Folder, has};

#[test]
fn a_command_that_is_guessed_from_the_others_is_taken_or_put_right() {
    let town = Folder::town();
    town.ok("note --secret add \"Bring snacks\"");
    assert_eq!(town.json("notes")["notes"][0]["text"], "Bring snacks");
    for (guess, hint) in [
        ("-n note add salt", "coven note \"Its text\""),
        ("notes add Salt", "coven note \"Its text\""),
        ("note delete 1", "coven notes remove"),
        ("note remove the body", "straight quotes"),
        ("note Salt \"and pepper\"", "one pair of quotes"),
        ("-n prep add \"red tide\"", "coven prep add "),
        ("prep add Crisis Fog rolls in", "straight quotes"),
        ("note edit \"Bring snacks\"", "coven notes edit"),
        ("match play --set mine.csv", "coven match new NAME"),
        ("amend 9 --points 6", "coven match undo"),
        ("-n play", "coven table"),
        ("-c play score Ann 3", "coven match score"),
        ("rename Agnes Agnetha", "coven player edit NAME --name NEW"),
        ("player rename Agnes Agnetha", "coven player edit NAME --name NEW"),
        ("pact delete 1", "After 'pact' comes"),
        ("notes delete 1", "Did you mean 'remove'?"),
        ("crisis Fog", "After 'crisis' comes add"),
    ] {
        has(&town.run(guess).err, &[hint]);
    }
}
