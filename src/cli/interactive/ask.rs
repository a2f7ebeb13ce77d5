//! Questions, and going back through them.

use super::menu::Menu;
use super::terminal::{Terminal, cancelled};
use crate::base::text::{join, shortened};
use crate::base::{Code, Error, Result};
use crate::cli::output::error_text;
use crate::view::{Look, Page, Tone};

/// Of the answers so far, above a question.
const RECALLED: usize = 3;

pub struct Ask {
    pub terminal: Terminal,
    /// What stays in view, if each question has the screen to itself.
    pub backdrop: Option<String>,
    answers: Vec<Answer>,
    /// The questions answered in this pass through the form, as they are shown.
    trail: Vec<String>,
    about: String,
    problem: Option<Error>,
}

#[derive(Clone)]
enum Answer {
    Text(String),
    Items(Vec<usize>),
}

impl Ask {
    pub fn new(look: Look) -> Self {
        Self {
            terminal: Terminal::new(look),
            backdrop: None,
            answers: Vec::new(),
            trail: Vec::new(),
            about: String::new(),
            problem: None,
        }
    }

    pub fn page(&self) -> Page {
        Page::new(Look { width: Some(self.terminal.size().1), ..self.terminal.look })
    }

    /// Runs `form`, which asks questions and changes nothing until it succeeds. On Esc or a
    /// refusal it is run again with its answers up to the last, or up to the one that the refusal
    /// quotes, which is how a form goes back without knowing of it.
    pub fn form<T>(&mut self, mut form: impl FnMut(&mut Self) -> Result<T>) -> Result<T> {
        self.answers.clear();
        self.problem = None;
        loop {
            self.trail.clear();
            self.about.clear();
            let error = match form(self) {
                Ok(done) => return Ok(done),
                Err(error) => error,
            };
            let no_answer_helps = matches!(
                error.code,
                Code::Pending | Code::Over | Code::NotStarted | Code::Io | Code::NewerFormat
            );
            if self.terminal.leaving || self.trail.is_empty() || no_answer_helps {
                return Err(error);
            }
            let is_blamed =
                |answer: &Answer| matches!(answer, Answer::Text(text) if error.quotes(text));
            self.answers.truncate(self.trail.len());
            let again = self.answers.iter().rposition(is_blamed).unwrap_or(self.trail.len() - 1);
            self.answers.truncate(again);
            self.problem = Some(error).filter(|error| error.code != Code::Cancelled);
        }
    }

    /// The form's next refusal ends it.
    pub fn give_up(&mut self) {
        self.trail.clear();
    }

    /// Shows `text` with the next question.
    pub fn about(&mut self, text: String) {
        self.about = text;
    }

    pub fn say(&mut self, text: &str) {
        let mut page = self.page();
        page.line(text);
        self.about += &page.finish();
    }

    pub fn text(&mut self, prompt: &str) -> Result<String> {
        let prompt = shortened(prompt, self.terminal.size().1 - 20);
        let Answer::Text(text) =
            self.answer(|terminal, _| terminal.read_line(&prompt, "").map(Answer::Text))?
        else {
            return Err(cancelled());
        };
        self.trail.push(format!("{prompt}: {text}"));
        Ok(text)
    }

    /// A text that may be left out.
    pub fn optional(&mut self, prompt: &str) -> Result<Option<String>> {
        self.text(&format!("{prompt} [Enter: none]")).map(|text| (!text.is_empty()).then_some(text))
    }

    pub fn number(&mut self, prompt: &str, usual: u32) -> Result<u32> {
        match self.text(&format!("{prompt} [{usual}]"))?.as_str() {
            "" => Ok(usual),
            typed => typed.parse().map_err(|_| {
                error!(Invalid, "\"{typed}\" is not a number", "Type digits, or Enter for {usual}.")
            }),
        }
    }

    pub fn choose<T>(&mut self, prompt: &str, items: Vec<(String, T)>) -> Result<T> {
        self.one_of(prompt, items, true)
    }

    /// As [`Self::choose`], for labels whose digits must not be taken for a key.
    pub fn choose_by_typing<T>(&mut self, prompt: &str, items: Vec<(String, T)>) -> Result<T> {
        self.one_of(prompt, items, false)
    }

    fn one_of<T>(
        &mut self,
        prompt: &str,
        mut items: Vec<(String, T)>,
        numbered: bool,
    ) -> Result<T> {
        if items.len() > 1 {
            items = self.items(prompt, items, |terminal, labels, rows| {
                let menu = Menu::new(labels, &[], terminal.size().1);
                let at = match labels.len() {
                    _ if !numbered => terminal.choose(prompt, menu.without_numbers(), rows),
                    ..=9 => terminal.choose(prompt, menu, rows),
                    _ => terminal.search(prompt, labels, rows),
                };
                Ok(vec![at?])
            })?;
        }
        items.pop().map(|(_, item)| item).ok_or_else(|| nothing_to_choose(prompt))
    }

    pub fn tick<T>(&mut self, prompt: &str, items: Vec<(String, T)>) -> Result<Vec<T>> {
        if items.is_empty() {
            return Ok(Vec::new());
        }
        let ticked = self
            .items(prompt, items, |terminal, labels, rows| terminal.tick(prompt, labels, rows))?;
        Ok(ticked.into_iter().map(|(_, item)| item).collect())
    }

    fn items<T>(
        &mut self,
        prompt: &str,
        items: Vec<(String, T)>,
        read: impl FnOnce(&mut Terminal, &[String], usize) -> Result<Vec<usize>>,
    ) -> Result<Vec<(String, T)>> {
        let labels: Vec<String> =
            items.iter().map(|(label, _)| shortened(label, self.terminal.size().1 - 7)).collect();
        let Answer::Items(chosen) =
            self.answer(|terminal, rows| read(terminal, &labels, rows).map(Answer::Items))?
        else {
            return Err(cancelled());
        };
        let items: Vec<_> =
            (0..).zip(items).filter(|(at, _)| chosen.contains(at)).map(|(_, item)| item).collect();
        self.trail.push(format!("{prompt}: {}", join(items.iter().map(|(label, _)| label), ", ")));
        Ok(items)
    }

    /// The answer given before, or else what `read` gets, with the rows that are left for it.
    fn answer(
        &mut self,
        read: impl FnOnce(&mut Terminal, usize) -> Result<Answer>,
    ) -> Result<Answer> {
        let about = std::mem::take(&mut self.about);
        if let Some(answer) = self.answers.get(self.trail.len()) {
            return Ok(answer.clone());
        }
        let mut page = self.page();
        if let Some(backdrop) = &self.backdrop {
            self.terminal.clear();
            page.append(backdrop, "");
            let room = if about.lines().count() > 4 { 1 } else { RECALLED };
            self.trail
                .iter()
                .skip(self.trail.len().saturating_sub(room))
                .for_each(|line| page.cut(Tone::Faint, line));
        } else if let (Some(Answer::Items(_)), Some(line)) =
            (self.answers.last(), self.trail.last())
        {
            page.cut(Tone::Faint, line);
        }
        page.append(&about, "");
        page.append(
            &self
                .problem
                .take()
                .map(|error| error_text(&error, self.terminal.look))
                .unwrap_or_default(),
            "",
        );
        let text = page.finish();
        self.terminal.write(&text);
        let rows = self.terminal.size().0.saturating_sub(text.lines().count() + 3).max(3);
        let answer = read(&mut self.terminal, rows)?;
        self.answers.push(answer.clone());
        Ok(answer)
    }
}

fn nothing_to_choose(prompt: &str) -> Error {
    error!(NotFound, "{prompt}: there is none to choose", "See how things stand with: coven status")
}

/// Items for [`Ask::choose`] that are known by how they print.
pub fn labelled<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<(String, T)> {
    items.into_iter().map(|item| (item.to_string(), item)).collect()
}

/// Items for [`Ask::choose`] from fixed labels.
pub fn options<T, const N: usize>(items: [(&str, T); N]) -> Vec<(String, T)> {
    items.map(|(label, item)| (label.to_owned(), item)).into()
}

/// As [`options`], with only those that are open now.
pub fn open_options<T, const N: usize>(items: [(bool, &str, T); N]) -> Vec<(String, T)> {
    let open = items.into_iter().filter(|(open, ..)| *open);
    open.map(|(_, label, item)| (label.to_owned(), item)).collect()
}
