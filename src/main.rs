fn main() -> std::process::ExitCode {
    benchpilot::cli::main()
}
