//! `init --tls`.

use std::io::Write;
use std::path::Path;

use crate::cli::{Exit, say};
use crate::util::files::{self, FileError};
use crate::util::{host, tls};

pub fn make(bench_file: &Path, may_replace: bool) -> Result<(), Exit> {
    let [certificate_file, key_file] = ["crt", "key"].map(|extension| bench_file.with_extension(extension));
    if let Some(old) = [&certificate_file, &key_file].into_iter().find(|path| path.exists() && !may_replace) {
        let old = old.display();
        return Err(Exit::usage(format!(
            "{old} is there already, and clients may have pinned it; --force replaces it"
        )));
    }
    let names = host::usual_names().into_iter().chain(["127.0.0.1".into()]);
    let (certificate, key) = tls::self_signed(names.collect()).map_err(Exit::error)?;
    files::write(&certificate_file, certificate.as_bytes()).map_err(Exit::error)?;
    write_private(&key_file, &key)?;
    let [certificate, key] = [&certificate_file, &key_file]
        .map(|path| toml::Value::from(path.file_name().unwrap_or_default().to_string_lossy().as_ref()));
    say(format!(
        "Wrote {} and {}. Let the service's user read the key, and add this under [service]:\n\n\
         tls = {{ certificate = {certificate}, key = {key} }}\n\n\
         Copy the certificate to each client, and name it there in BENCHPILOT_CERTIFICATE.",
        certificate_file.display(),
        key_file.display()
    ));
    Ok(())
}

pub fn write_private(path: &Path, text: &str) -> Result<(), Exit> {
    // A temporary file can be read by its owner alone.
    let store = || -> std::io::Result<()> {
        let mut draft = tempfile::NamedTempFile::new_in(files::folder_of(path))?;
        draft.write_all(text.as_bytes())?;
        draft.persist(path)?.sync_all()
    };
    store().map_err(FileError::writing(path)).map_err(Exit::error)
}
