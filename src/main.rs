//! The `ninefold` command.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    ninefold::cli::take_over_process();
    ninefold::cli::run(std::env::args_os()).into()
}
