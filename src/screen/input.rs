//! The keys that mean something. Any other does nothing.

use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};

#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    Char(char),
    Paste(String),
    Enter,
    Esc,
    Tab,
    BackTab,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    Backspace,
    Delete,
    EraseWord,
    EraseLine,
    /// Hides secrets, even from inside a field.
    Hide,
    /// Ends a form that comes up again and again.
    NoMore,
    Leave,
}

impl Input {
    /// Whether it would replace a selected text. A space goes on from that.
    pub fn begins_a_text(&self) -> bool {
        matches!(self, Self::Char(_) | Self::Paste(_)) && *self != Self::Char(' ')
    }

    pub fn is_a_pasted_command(&self) -> bool {
        matches!(self, Self::Paste(text) if text.trim().starts_with("coven "))
    }

    pub fn of(event: Event) -> Option<Self> {
        let key = match event {
            Event::Paste(text) => return Some(Self::Paste(text)),
            // Windows reports a key's release too.
            Event::Key(key) if key.kind != KeyEventKind::Release => key,
            _ => return None,
        };
        // On Windows, AltGr comes as Ctrl with Alt.
        let alt_gr =
            cfg!(windows) && key.modifiers.contains(KeyModifiers::CONTROL | KeyModifiers::ALT);
        let plain = (key.modifiers - KeyModifiers::SHIFT).is_empty() || alt_gr;
        Some(match (key.code, key.modifiers) {
            (KeyCode::Char(c), _) if plain && !c.is_control() => Self::Char(c),
            (KeyCode::Char(c), KeyModifiers::CONTROL) => match c {
                'c' => Self::Leave,
                'j' => Self::Enter,
                'h' => Self::Backspace,
                'a' => Self::Home,
                'e' => Self::End,
                'w' => Self::EraseWord,
                'u' => Self::EraseLine,
                'x' => Self::Hide,
                'd' => Self::NoMore,
                _ => return None,
            },
            (KeyCode::BackTab, _) => Self::BackTab,
            (code, KeyModifiers::NONE) => match code {
                KeyCode::Enter => Self::Enter,
                KeyCode::Esc => Self::Esc,
                KeyCode::Tab => Self::Tab,
                KeyCode::Up => Self::Up,
                KeyCode::Down => Self::Down,
                KeyCode::Left => Self::Left,
                KeyCode::Right => Self::Right,
                KeyCode::Home => Self::Home,
                KeyCode::End => Self::End,
                KeyCode::PageUp => Self::PageUp,
                KeyCode::PageDown => Self::PageDown,
                KeyCode::Backspace => Self::Backspace,
                KeyCode::Delete => Self::Delete,
                _ => return None,
            },
            _ => return None,
        })
    }

    /// What it would be in a text that was pasted.
    pub fn as_text(&self) -> Option<char> {
        match self {
            Self::Char(c) => Some(*c),
            Self::Enter => Some('\n'),
            Self::Tab => Some('\t'),
            _ => None,
        }
    }
}
