//! Markers and colours.

use anstyle::{AnsiColor, Style};

use crate::logic::figure::Role;

/// Writes ANSI colours, or none.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    pub(super) colour: bool,
}

impl Ink {
    pub(super) fn bold(self, text: &str) -> String {
        self.paint(Style::new().bold(), text)
    }

    pub(super) fn faint(self, text: &str) -> String {
        self.paint(Style::new().dimmed(), text)
    }

    /// A digit that a step has placed, as against a given.
    pub(super) fn entered(self, text: &str) -> String {
        self.paint(AnsiColor::Cyan.on_default(), text)
    }

    /// The role's marker and then `text`, in the role's colour. Each colour sets both the letters and
    /// their ground, so that it reads in light and dark themes.
    pub(super) fn marked(self, role: Role, text: &str) -> String {
        let white_on = |ground| AnsiColor::BrightWhite.on(ground).bold();
        let (marker, style) = match role {
            Role::Pattern | Role::Reason | Role::Differs => ('*', white_on(AnsiColor::Blue)),
            Role::Pivot | Role::Joint | Role::Witness | Role::WayOut | Role::Focus => {
                ('^', white_on(AnsiColor::Magenta))
            }
            Role::Placed => ('=', AnsiColor::Black.on(AnsiColor::Green)),
            Role::True => ('+', white_on(AnsiColor::Blue)),
            Role::False => ('-', AnsiColor::Black.on(AnsiColor::Yellow)),
            Role::Eliminated => ('x', white_on(AnsiColor::Red)),
            Role::Fault => ('!', white_on(AnsiColor::Red)),
        };
        self.paint(style, &format!("{marker}{text}"))
    }

    /// What fills the gaps in the cells of a base unit.
    pub(super) fn base(self) -> String {
        self.paint(AnsiColor::Yellow.on_default().bold(), "·")
    }

    fn paint(self, style: Style, text: &str) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }
}
