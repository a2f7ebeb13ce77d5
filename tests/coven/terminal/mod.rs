//! The interactive commands, driven by their keys in a pseudo-terminal of 80 by 24.

mod prompts;

use crate::harness::{BINARY, Folder};
use rexpect::process::PtyProcess;
use std::fs::File;
use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

struct Terminal {
    _shell: PtyProcess,
    keys: File,
    output: Receiver<Vec<u8>>,
    screen: vt100::Parser,
}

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
        Self { _shell: shell, keys, output, screen: vt100::Parser::default() }
    }

    fn shown(&self) -> String {
        let rows = self.screen.screen().rows(0, 80).map(|row| row.trim_end().to_owned() + "\n");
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
