//! The top-level help, which groups the commands by what the user came to do.

use std::fmt::Write;

/// Each command stands in one group.
const GROUPS: [(&str, &[&str]); 5] = [
    ("Solve and check", &["solve", "check"]),
    (
        "Prepare a dataset, and score a model",
        &["audit", "dedupe", "split", "shuffle", "canon", "trace", "score"],
    ),
    ("Rate and learn", &["rate", "explain"]),
    ("Make puzzles", &["generate", "near", "minimize", "print"]),
    ("Time solvers, and set up", &["bench", "completions"]),
];

/// `command`, with its subcommands listed in groups. clap itself can only list them as one.
pub(super) fn grouped(command: clap::Command) -> clap::Command {
    let (heading, literal) = (*command.get_styles().get_header(), *command.get_styles().get_literal());
    let mut template = String::from("{about}\n\n{usage-heading} {usage}\n");
    for (title, names) in GROUPS {
        let _ = writeln!(template, "\n{heading}{title}:{heading:#}");
        for listed in names.iter().filter_map(|name| command.find_subcommand(name)) {
            let (name, about) = (listed.get_name(), listed.get_about().cloned().unwrap_or_default());
            let _ = writeln!(template, "  {literal}{name:<11}{literal:#}  {about}");
        }
    }
    let _ = write!(template, "\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    command.help_template(template)
}
