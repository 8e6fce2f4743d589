//! This machine's names.

pub fn name() -> String {
    rustix::system::uname().nodename().to_string_lossy().into()
}

/// Those by which it is reached without any set-up.
pub fn usual_names() -> [String; 3] {
    [name(), format!("{}.local", name()), "localhost".into()]
}
