fn main() -> std::process::ExitCode {
    coven::run()
}
