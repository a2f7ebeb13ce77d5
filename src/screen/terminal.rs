//! The terminal itself: taken for a program, and left as it was found however that ends.

use super::input::Input;
use super::program::{self, Program};
use crate::base::Result;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste};
use ratatui::crossterm::terminal::{
    BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::crossterm::{cursor, execute, queue};
use std::io::{self, BufWriter};
use std::time::Duration;

/// How often the file is looked at.
const IDLE: Duration = Duration::from_millis(250);
/// How long to wait for more of what may be a paste.
const SAME_BURST: Duration = Duration::from_millis(4);
/// The same after an Enter that came alone, which has a move to save within the frame. A Unix
/// terminal writes a paste in one piece, but Windows hands it over key by key.
const AFTER_ENTER: Duration = if cfg!(windows) { SAME_BURST } else { Duration::from_millis(1) };

pub fn run(program: &mut dyn Program, colour: bool) -> Result<()> {
    let earlier_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        earlier_hook(panic);
    }));
    let ran = take().and_then(|()| turns(program, colour));
    restore();
    ran.map_err(|error| error!(Io, "the terminal is gone: {error}", "Every step is saved."))
}

fn take() -> io::Result<()> {
    #[cfg(unix)]
    restore_on_signals()?;
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen)?;
    // Windows' console cannot mark pastes.
    execute!(io::stdout(), EnableBracketedPaste).ok();
    Ok(())
}

/// Each part is tried, whichever fails. The screen is cleared first for the terminals that have
/// only one, so that no secret stays on it.
fn restore() {
    execute!(io::stdout(), DisableBracketedPaste).ok();
    execute!(io::stdout(), EndSynchronizedUpdate).ok();
    execute!(io::stdout(), Clear(ClearType::All), LeaveAlternateScreen, cursor::Show).ok();
    disable_raw_mode().ok();
}

/// On a thread of its own, so that it works in the middle of a long command too. A save is atomic.
#[cfg(unix)]
fn restore_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let _no_more_frames = io::stdout().lock();
            restore();
            signal_hook::low_level::emulate_default_handler(signal).ok();
        }
    });
    Ok(())
}

fn turns(program: &mut dyn Program, colour: bool) -> io::Result<()> {
    let out = BufWriter::with_capacity(1 << 16, io::stdout());
    let mut terminal = ratatui::Terminal::new(CrosstermBackend::new(out))?;
    loop {
        // The terminal shows a frame only once it is whole.
        queue!(terminal.backend_mut(), BeginSynchronizedUpdate)?;
        let area = terminal.draw(|frame| program::draw(program, frame, colour))?.area;
        execute!(terminal.backend_mut(), EndSynchronizedUpdate)?;
        let burst = loop {
            if program.catch_up() {
                break Vec::new();
            }
            if program.is_done() {
                return Ok(());
            }
            if event::poll(IDLE)? {
                break read_burst()?;
            }
        };
        if burst.contains(&Input::Leave) {
            return Ok(());
        }
        // Nothing is done unseen.
        if program::fits(area) {
            program::deliver(program, &burst);
        }
    }
}

fn read_burst() -> io::Result<Vec<Input>> {
    let mut burst = Vec::new();
    loop {
        burst.extend(Input::of(event::read()?));
        let wait = match burst.as_slice() {
            [Input::Enter] => AFTER_ENTER,
            [] | [_] => Duration::ZERO,
            _ => SAME_BURST,
        };
        if !event::poll(wait)? {
            return Ok(burst);
        }
    }
}
