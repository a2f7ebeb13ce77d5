//! The interactive commands, driven by their keys in a pseudo-terminal of 80 by 24.

mod faults;
mod forms;
mod match_play;
mod pace;
mod prompts;
mod random_keys;
mod score_pad;
mod table;
mod watch;

use crate::harness::{BINARY, Folder};
use rexpect::process::PtyProcess;
use rustix::termios::{Winsize, tcsetwinsize};
use std::fs::File;
use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

struct Terminal {
    _shell: PtyProcess,
    keys: File,
    output: Receiver<Vec<u8>>,
    screen: vt100::Parser,
    /// What a full-screen program has written since the last key.
    written: Vec<u8>,
}

/// Ends each frame of a full-screen program.
const FRAME: &[u8] = b"\x1b[?2026l";

impl Terminal {
    /// Afterwards the shell says whether the terminal's settings are as it left them.
    fn open(folder: &Folder, line: &str) -> Self {
        let mut shell = folder.program("sh");
        let script = format!(
            "trap : INT; stty rows 24 cols 80; before=$(stty -g); \"$0\" {line}; status=$?
             [ \"$before\" = \"$(stty -g)\" ] && echo \"restored, status $status\"; sleep 1"
        );
        shell.args(["-c", &script, BINARY]).env("TERM", "xterm");
        let mut shell = PtyProcess::new(shell).unwrap();
        shell.set_kill_timeout(Some(0));
        let (mut reader, (sender, output)) = (shell.get_file_handle().unwrap(), channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                sender.send(bytes[..count].to_vec()).ok();
            }
        });
        let keys = shell.get_file_handle().unwrap();
        Self { _shell: shell, keys, output, screen: vt100::Parser::default(), written: Vec::new() }
    }

    fn shown(&self) -> String {
        let rows =
            self.screen.screen().rows(0, u16::MAX).map(|row| row.trim_end().to_owned() + "\n");
        rows.collect::<String>().trim_end().to_owned()
    }

    /// Waits until the screen has all of `parts`, and has stopped changing.
    #[track_caller]
    fn sees(&mut self, parts: &[&str]) -> &mut Self {
        let started = Instant::now();
        loop {
            match self.output.recv_timeout(Duration::from_millis(15)) {
                Ok(bytes) => self.screen.process(&bytes),
                Err(_) if parts.iter().all(|part| self.shown().contains(part)) => return self,
                Err(_) => assert!(
                    started.elapsed().as_secs() < 30,
                    "expected {parts:?} in:\n{}",
                    self.shown()
                ),
            }
        }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Waits for a frame after `act`, so that what follows does not arrive with it.
    #[track_caller]
    fn framed(&mut self, act: impl FnOnce(&mut Self)) -> &mut Self {
        self.output.try_iter().for_each(|bytes| self.screen.process(&bytes));
        self.written.clear();
        act(self);
        while !self.written.windows(FRAME.len()).any(|bytes| bytes == FRAME) {
            let bytes = self.output.recv_timeout(Duration::from_secs(30));
            let bytes = bytes.unwrap_or_else(|_| panic!("no frame after:\n{}", self.shown()));
            self.screen.process(&bytes);
            self.written.extend(bytes);
        }
        self
    }

    /// One key, or one paste.
    #[track_caller]
    fn key(&mut self, code: &str) -> &mut Self {
        self.framed(|terminal| _ = terminal.press(code))
    }

    /// One by one, as a hand does: many at once are taken for a paste.
    #[track_caller]
    fn type_keys(&mut self, keys: &str) -> &mut Self {
        keys.chars().fold(self, |terminal, key| terminal.key(&key.to_string()))
    }

    #[track_caller]
    fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        let size = (rows.try_into().unwrap(), columns.try_into().unwrap());
        if self.screen.screen().size() == size {
            return self;
        }
        self.framed(|terminal| {
            terminal.screen.screen_mut().set_size(size.0, size.1);
            let size = Winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
            tcsetwinsize(&terminal.keys, size).unwrap();
        })
    }

    #[track_caller]
    fn answer(&mut self, question: &str, typed: &str) -> &mut Self {
        self.sees(&[question]).press(typed).press("\r")
    }

    #[track_caller]
    fn ends_with(&mut self, status: u8) {
        self.sees(&[&format!("restored, status {status}")]);
        assert!(!self.screen.screen().hide_cursor());
    }
}
