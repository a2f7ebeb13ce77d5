//! The GM's notes. They are kept in the story, where the recap finds them in their place.

use super::story::EntryId;
use super::{Campaign, Event, Moment, Play, Series};
use crate::base::names::find_numbered;
use crate::base::{Remedy, Result, text};
use serde::Serialize;
use std::collections::HashSet;

number!(NoteId);

#[derive(Serialize)]
pub struct Note {
    pub id: NoteId,
    pub month: u32,
    pub text: String,
    pub secret: bool,
    #[serde(skip)]
    pub(super) entry: EntryId,
}

/// The highest note's number, once it has been looked for: a script may write thousands of notes.
/// It is only a cache, so it never makes two campaigns differ.
#[derive(Debug, Clone, Default)]
pub struct LastNote(Option<u32>);

impl PartialEq for LastNote {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Campaign {
    /// Oldest first. One from format 1, or typed into the file, gets the lowest number still free.
    pub fn notes(&self) -> Vec<Note> {
        let notes = self.story.iter().filter_map(|(id, entry)| match &entry.moment {
            Moment::Note { note, text, secret } => Some((*id, entry.month, *note, text, *secret)),
            _ => None,
        });
        let taken: HashSet<NoteId> = notes.clone().filter_map(|(_, _, note, ..)| note).collect();
        let mut free = (1..).map(NoteId).filter(|id| !taken.contains(id));
        let numbered = notes.filter_map(|(entry, month, note, text, secret)| {
            Some(Note {
                id: note.or_else(|| free.next())?,
                month,
                text: text.clone(),
                secret,
                entry,
            })
        });
        numbered.collect()
    }

    pub fn find_note(&self, typed: &str) -> Result<NoteId> {
        find_numbered("note", typed, self.notes().iter().map(|note| (note.text.as_str(), note.id)))
    }

    /// Writes each note's number down, so that taking one away does not renumber the rest.
    pub fn number_notes(&mut self) {
        for Note { id, entry, .. } in self.notes() {
            if let Some(Moment::Note { note, .. }) =
                self.story.get_mut(&entry).map(|e| &mut e.moment)
            {
                *note = Some(id);
            }
        }
    }

    fn note_numbered(&self, id: NoteId) -> Result<Note> {
        let note = self.notes().into_iter().find(|note| note.id == id);
        note.ok_or_else(|| error!(NotFound, "there is no note {id}", Remedy::SeeNotes))
    }

    /// No less than the highest number that [`Self::notes`] gives, without making the list.
    fn highest_note(&self) -> u32 {
        let notes = self.story.values().filter_map(|entry| match entry.moment {
            Moment::Note { note, .. } => Some(note.map_or(0, u32::from)),
            _ => None,
        });
        let (count, highest) =
            notes.fold((0, 0), |(count, highest), id| (count + 1, id.max(highest)));
        highest.max(count)
    }
}

impl Play {
    pub fn note(&mut self, text: &str, secret: bool) -> Result<()> {
        let text = text::required(text, "the note")?;
        let last = self.last_note.0.unwrap_or_else(|| self.highest_note());
        let note: NoteId = self.lasting_number(Series::Note, last.saturating_add(1));
        self.campaign.last_note = LastNote(Some(last.max(note.0)));
        self.emit(Event::NoteAdded { note: Some(note), text, secret });
        Ok(())
    }

    pub fn edit_note(
        &mut self,
        note: NoteId,
        text: Option<&str>,
        secret: Option<bool>,
    ) -> Result<()> {
        let was = self.note_numbered(note)?;
        let text = text::required(text.unwrap_or(&was.text), "the note")?;
        let secret = secret.unwrap_or(was.secret);
        if (&text, secret) != (&was.text, was.secret) {
            let moment = Moment::Note { note: Some(note), text: text.clone(), secret };
            self.campaign.story.entry(was.entry).and_modify(|entry| entry.moment = moment);
            self.emit(Event::NoteEdited { note, text, secret });
        }
        Ok(())
    }

    pub fn remove_note(&mut self, note: NoteId) -> Result<()> {
        let Note { entry, text, secret, .. } = self.note_numbered(note)?;
        self.campaign.number_notes();
        self.keep_used(Series::Note, note.0);
        self.campaign.story.remove(&entry);
        self.emit(Event::NoteRemoved { note, text, secret });
        Ok(())
    }
}
