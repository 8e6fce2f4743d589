//! The bench's own certificate, and the folders in which the library looks for those of others.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use opcua::crypto::{CertificateStore, X509, X509Data};

use super::{APPLICATION_NAME, APPLICATION_URI};
use crate::config::{OpcUaConfig, Security};
use crate::device::signal::tags::Disconnect;
use crate::util::files::{self, FileError, MIB};

const VALID_DAYS: u32 = 20 * 365;

pub struct Certificates {
    /// The bus's own, since each bus trusts others.
    pub folder: PathBuf,
    pub own: PathBuf,
    pub key: PathBuf,
}

impl Certificates {
    /// Afterwards those under `trust` are trusted, and no others.
    pub fn prepare(state_dir: &Path, bus: &str, config: &OpcUaConfig) -> Result<Self, Disconnect> {
        let root = std::path::absolute(state_dir.join("opcua"))?;
        let folder = root.join(bus.replace(|c: char| !c.is_alphanumeric() && c != '-', "_"));
        let certificates = Self { folder, own: root.join("certificate.der"), key: root.join("key.pem") };
        files::create_folder(&root)?;
        fs::set_permissions(&root, Permissions::from_mode(0o700)).map_err(FileError::writing(&root))?;
        if config.security != Security::None && !certificates.own.exists() {
            certificates.make_own(&config.host)?;
        }
        let store = CertificateStore::new(&certificates.folder);
        for folder in [store.trusted_certs_dir(), store.rejected_certs_dir()] {
            if folder.exists() {
                fs::remove_dir_all(&folder).map_err(FileError::writing(&folder))?;
            }
            files::create_folder(&folder)?;
        }
        for path in &config.trust {
            let bytes = files::read(path, MIB)?;
            let read = X509::from_der(&bytes).or_else(|_| X509::from_pem(&bytes));
            let (der, certificate) = read
                .and_then(|certificate| Ok((certificate.to_der()?, certificate)))
                .map_err(|_| Disconnect(format!("{} holds no certificate in DER or PEM form", path.display())))?;
            files::write(&store.trusted_certs_dir().join(CertificateStore::cert_file_name(&certificate)), &der)?;
        }
        Ok(certificates)
    }

    fn make_own(&self, host: &str) -> Result<(), Disconnect> {
        let facts = X509Data {
            key_size: 2048,
            common_name: APPLICATION_NAME.into(),
            organization: APPLICATION_NAME.into(),
            organizational_unit: APPLICATION_NAME.into(),
            // The code for a country that is not known.
            country: "ZZ".into(),
            state: "ZZ".into(),
            alt_host_names: X509Data::alt_host_names(APPLICATION_URI, Some(vec![host.into()]), true, true, false),
            certificate_duration_days: VALID_DAYS,
        };
        // The certificate gets its name last, so that it never stands without its key.
        let unfinished = self.own.with_extension("new");
        CertificateStore::create_certificate_and_key(&facts, true, &unfinished, &self.key).map_err(Disconnect)?;
        Ok(fs::rename(&unfinished, &self.own).map_err(FileError::writing(&self.own))?)
    }

    /// What to do about the other end's certificate, if one has been turned away.
    pub fn advice(&self) -> Option<String> {
        let rejected = fs::read_dir(CertificateStore::new(&self.folder).rejected_certs_dir()).ok()?.flatten().next()?;
        Some(format!(
            "its certificate is not trusted; if {} is the right one, copy it beside the bench file and list it under `trust`",
            rejected.path().display()
        ))
    }
}
