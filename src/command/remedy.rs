//! Each remedy in the shell's words.

use super::Options;
use super::words::{self, Words, quoted};
use crate::base::names::fold;
use crate::base::text::join;
use crate::base::{Error, Next, Remedy, Stored};
use crate::card_game::Rarity;
use crate::view::{Advice, Failure};
use strsim::damerau_levenshtein;

const NEW_PAD: &str = "match new NAME --players A,B --score-pad";

pub fn advice(remedy: &Remedy, options: &Options) -> Advice {
    let run =
        |lead: &'static str, words: Words| Advice::Command(lead, words.about(options).command());
    let plain = |lead: &'static str, words: &str| run(lead, Words::of(words));
    let of = |stored: &Stored, verb: &str| match stored {
        Stored::Campaign => Words::of(verb),
        Stored::Match => Words::of(&format!("match {verb}")),
    };
    let flags = |sentence: &str| Advice::Sentence(sentence.to_owned());
    let times = |count: &usize| Some(*count).filter(|count| *count > 1);
    match remedy {
        Remedy::Next(next) => run("Go on with", next_words(next)),

        Remedy::SeeCards => plain("See who holds what with", "card list"),
        Remedy::SeePlayers => plain("See who plays with", "player list"),
        Remedy::SeeCrises => plain("See the crises with", "crisis list"),
        Remedy::SeePacts => plain("See the pacts with", "pact list"),
        Remedy::SeeGame => plain("See The Game with", "game show"),
        Remedy::SeeTown => plain("See the places and people with", "town show"),
        Remedy::SeePrep => plain("See what is prepared with", "prep list"),
        Remedy::SeeNotes => plain("See the notes with", "notes"),
        Remedy::ReadEpilogue => plain("Read what became of everybody with", "epilogue"),
        Remedy::AskForIdeas => plain("Ask for some with", "idea crisis"),
        Remedy::ReadBrief => plain("Before the evening, read", "brief"),
        Remedy::ReadStory => plain("Read the story with", "recap"),

        Remedy::GiveResult { .. } => {
            flags("Give the result with --rolled A:B, --faces 1,2:3,4 or --outcome won|lost.")
        }
        Remedy::GiveSixes { .. } => flags("Give the result with --sixes N or --faces 1,6,…"),
        Remedy::GiveDice => flags("Say how many with --dice N."),
        Remedy::BreakTie => {
            flags("Add --tie pass or --tie fail; name the voters with --for and --against.")
        }
        Remedy::AddHelper => flags("To use a helper's card, add --with PLAYER."),
        Remedy::AddBonus => flags("For more dice, use --bonus N."),
        Remedy::Raise => flags("To bid more, put the rest after --raise."),
        Remedy::DealToOthers => {
            flags("The Others have no hand. Only a deal with --others gives them one.")
        }
        Remedy::NameOwner => flags("Or add --player NAME."),

        Remedy::MarkPresent(player) => {
            run("If they are back", Words::of("player edit").value(player).flag("present", true))
        }
        Remedy::GiveCards { to } => {
            run("Move a card with", Words::of("card give CARDS").option("to", to))
        }
        Remedy::FillHand { player, lacking } => {
            let add = Words::of("card add").value(player).value("white");
            run("Add the rest, white or red, with", add.option("blank", lacking))
        }
        Remedy::EditCard => plain("Write on a card with", "card edit CARD --text TEXT"),
        Remedy::RemoveCards => plain("Take cards away with", "card remove CARDS"),
        Remedy::AddPlace => plain("Add a place with", "town add place NAME"),
        Remedy::Prepare => plain("Prepare something with", "prep add crisis TEXT"),
        Remedy::SayHowAltered(id) => {
            run("Say how with", Words::of("card edit").value(id).option("altered", "TEXT"))
        }
        Remedy::KeepIdea { kind, player } => {
            let words = Words::of("prep add").value(kind).value("TEXT");
            run("Keep one for later with", words.options("for", player))
        }
        Remedy::UsePrepared(id) => {
            run("Open it with", Words::of("crisis add").option("prep", id).option("dice", "N"))
        }
        Remedy::GrowCrisis(id) => {
            run("Add to it with", Words::of("crisis place").value(id).value("N"))
        }
        Remedy::CloseCrisis(id) => run("End it with", Words::of("crisis close").value(id)),
        Remedy::SetHouseRule(stored) => run("Change one with", of(stored, "house-rules KEY=VALUE")),

        Remedy::SayMatch => {
            flags("A match's commands begin with `match`: coven match show, match log, match undo")
        }
        Remedy::Make(Stored::Campaign) => plain("Make one with", "new NAME"),
        Remedy::Make(Stored::Match) => plain("Begin one with", "match new NAME --players A,B"),
        Remedy::Choose(stored) => run("Choose one with", of(stored, "use NAME")),
        Remedy::Undo(stored, count) => run("Go back with", of(stored, "undo").values(times(count))),
        Remedy::Redo(stored, count) => {
            run("Go forward with", of(stored, "redo").values(times(count)))
        }
        Remedy::SeeLog(stored) => run("See the steps with", of(stored, "log")),
        Remedy::Check(stored) => {
            run("Whoever keeps the file can list them with", of(stored, "check"))
        }
        Remedy::Drop { first, last } => {
            let advice = if first < last { "Or drop these together" } else { "Or drop that one" };
            plain(advice, &words::amendment(&(*first..=*last), ["--drop"]))
        }
        Remedy::AmendTogether { first, last } => {
            let advice = match first < last {
                true => "Or replace those steps together, by one command or more",
                false => "Or replace that step by several commands",
            };
            plain(advice, &words::amendment(&(*first..=*last), ["COMMAND ; COMMAND"]))
        }
        Remedy::Recover(stored) => run("Bring back the last save with", of(stored, "recover")),
        Remedy::NameColumn(field) => {
            flags(&format!("Say which it is with: --column {field}=HEADING"))
        }
        Remedy::NameRarities(values) => {
            let setting = |value: &String| {
                let is_a_slip = |word: &&str| damerau_levenshtein(&fold(value), &fold(word)) == 1;
                let meant =
                    Rarity::ALL.map(Rarity::word).into_iter().find(is_a_slip).unwrap_or("skip");
                let flag = if value.starts_with('-') { "--rarity=" } else { "--rarity " };
                format!("{flag}{}", quoted(&format!("{value}={meant}")))
            };
            let settings = join(values.iter().map(setting), " ");
            flags(&format!("Say what each is (unique, rare, uncommon, common or skip): {settings}"))
        }
        Remedy::ChooseSheets => flags("Or name the sheets to read, each with --sheet NAME."),
        Remedy::NameEncoding => flags("Or name its encoding, as in: --encoding utf-16le"),

        Remedy::SeeMatch => plain("See the cards with", "match show"),
        Remedy::PickRite => plain("Take a card with", "match pick RITE"),
        Remedy::CastRitual => plain("Cast with", "match cast --on INGREDIENT RITE"),
        Remedy::PlaceRite => plain("Place one Rite with", "match place --on INGREDIENT RITE"),
        Remedy::CastOpenRitual => plain("Score the ritual with", "match cast"),
        Remedy::MakeChoice => plain("Answer with", "match choose OPTION"),
        Remedy::Discard => plain("Discard with", "match discard RITE"),
        Remedy::Pass => plain("End the turn with", "match pass"),
        Remedy::MakeScorePad => plain("For real cards, make a score pad with", NEW_PAD),
        Remedy::MakeNextScorePad => plain("For another game", NEW_PAD),
        Remedy::MakeMatchUnder(rules) => {
            let flags_for = Words::of("").options("rule", rules).line();
            flags(&format!(
                "To play under others, begin a new match, and add: {}",
                flags_for.trim()
            ))
        }
        Remedy::UndoLastMark => plain("To correct a score, first take back the last", "match undo"),
        Remedy::UseScorePad(name) => {
            run("Go back to your score pad with", Words::of("match use").value(name))
        }
        Remedy::WriteScore => plain("Write down a score with", "match score PLAYER --points N"),
        Remedy::OpenMatchScreen => plain("Or keep the score on a screen", "match play"),
        Remedy::FinishRound => plain("Once the round is played out", "match finish"),
        Remedy::PlayOutRound => {
            plain("To play out the last round", "match house-rules finish_round=true")
        }
        Remedy::ChooseSet => flags("Use one with --set second, or name it in COVEN_SET."),
        Remedy::JudgeSet => plain("For verdicts by experiment", "set balance --set FILE"),
    }
}

pub fn next_words(next: &Next) -> Words {
    let by = |verb: &str, who: &String| Words::of(verb).value(who);
    match next {
        Next::AddPlayer => Words::of("player add NAME --white N --red N"),
        Next::AddCards => Words::of("card add PLAYER white TEXT"),
        Next::Start => Words::of("start"),
        Next::MakePact => Words::of("pact add TEXT --between A,B"),
        Next::StartGame { from_the_drawer } => {
            Words::of("game start").flag("prep", *from_the_drawer)
        }
        Next::RollDanger => Words::of("danger roll"),
        Next::AddCrisis => Words::of("crisis add NAME --dice N"),
        Next::PlaceDice => Words::of("crisis place CRISIS N"),
        Next::TryTask => Words::of("act PLAYER CARDS -d tough"),
        Next::FaceCrisis => Words::of("act PLAYER CARDS --crisis CRISIS"),
        Next::Claim => Words::of("claim CARDS"),
        Next::Waive => Words::of("claim --waive"),
        Next::Learn => Words::of("learn PLAYER TEXT"),
        Next::EndMonth => Words::of("month end"),
        Next::Ante(who) => by("game ante", who).value("CARD"),
        Next::Bid(who) => by("game bid", who).value("CARDS"),
        Next::Stay(who) => by("game bid", who),
        Next::GoAllIn(who) => by("game bid", who).flag("all", true),
        Next::Fold(who) => by("game fold", who),
        Next::Propose(who) => by("game propose", who).value("TEXT").option("governs", "deal,win"),
        Next::Vote(rule) => {
            Words::of("game vote").value(rule).option("for", "A,B").option("against", "C")
        }
        Next::Deal => Words::of("game deal"),
        Next::Bargain => Words::of("game bargain PLAYER --bind TEXT"),
        Next::EndNegotiation => Words::of("game next"),
        Next::NameWinner => Words::of("game settle --winner PLAYER"),
        Next::RecordGame => Words::of("game settle --winner PLAYER --pot CARDS"),
        Next::AbandonGame => Words::of("game abandon"),
    }
}

/// For JSON: the hint is followed by the remedies, a line each.
pub fn failure(error: &Error, options: &Options) -> Failure {
    let remedies = error.remedies.iter().map(|remedy| match advice(remedy, options) {
        Advice::Command(lead, command) => format!("{lead}: {command}"),
        Advice::Sentence(sentence) => sentence,
    });
    let lines = [error.hint.clone()].into_iter().chain(remedies).filter(|line| !line.is_empty());
    Failure { code: error.code, message: error.message.clone(), hint: join(lines, "\n") }
}
