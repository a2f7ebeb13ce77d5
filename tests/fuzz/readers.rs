//! Fuzzes the reader that `READER` names. `run`, beside this file, takes each in turn.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    coven::fuzz(&std::env::var("READER").expect("READER names a reader"), bytes);
});
