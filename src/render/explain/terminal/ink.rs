//! Markers and colours.

use crate::logic::Role;

/// Writes ANSI colours, or none.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    pub(super) colour: bool,
}

impl Ink {
    pub(super) fn bold(self, text: &str) -> String {
        self.paint("1", text)
    }

    pub(super) fn faint(self, text: &str) -> String {
        self.paint("2", text)
    }

    /// A digit that a step has placed, as against a given.
    pub(super) fn entered(self, text: &str) -> String {
        self.paint("36", text)
    }

    /// The role's marker and then `text`, in the role's colour. Each colour sets both the letters and
    /// their ground, so that it reads in light and dark themes.
    pub(super) fn marked(self, role: Role, text: &str) -> String {
        let (marker, codes) = match role {
            Role::Pattern | Role::Reason | Role::Differs => ('*', "1;97;44"),
            Role::Pivot | Role::Joint | Role::WayOut | Role::Focus => ('^', "1;97;45"),
            Role::Placed => ('=', "30;42"),
            Role::Eliminated => ('x', "1;97;41"),
            Role::Fault => ('!', "1;97;41"),
        };
        self.paint(codes, &format!("{marker}{text}"))
    }

    /// What fills the gaps in the cells of a base unit.
    pub(super) fn base(self) -> String {
        self.paint("1;33", "·")
    }

    fn paint(self, codes: &str, text: &str) -> String {
        if self.colour { format!("\x1b[{codes}m{text}\x1b[0m") } else { text.to_owned() }
    }
}
