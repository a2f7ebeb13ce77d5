//! Fuzzes the reader that `READER` names. `run`, beside this file, takes each in turn.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let reader = std::env::var("READER").expect("READER names a reader");
    coven::fuzz(&reader, bytes).expect("the scratch folder can be written");
});
