//! Fetching PP-OCRv6's pinned weights.

use std::path::Path;
use std::time::Duration;

use sha2::{Digest, Sha256};
use vision::ocr::weights::{DETECTOR_FILE, DICTIONARY_FILE, RECOGNISER_FILE};

use crate::device::root_cause;
use crate::util::files::{self, FileError};

pub const HUB: &str = "https://huggingface.co";

pub struct Pin<'a> {
    pub file: &'a str,
    /// The path on the hub.
    pub source: &'a str,
    pub bytes: u64,
    pub sha256: &'a str,
}

pub const PINS: [Pin<'static>; 3] = [
    Pin {
        file: DICTIONARY_FILE,
        source: "PaddlePaddle/PP-OCRv6_small_rec_onnx/resolve/b8f84f0b80c529de40b4fbb3544b84fa7233a513/inference.yml",
        bytes: 150_579,
        sha256: "ab078671bb49f06228eadccd34f1bb501e157f7a047095ffb943ba81512c77d1",
    },
    Pin {
        file: DETECTOR_FILE,
        source: "PaddlePaddle/PP-OCRv6_small_det_onnx/resolve/28fe5895c24fd108c19eb3e8479f4ab385fbfc62/inference.onnx",
        bytes: 9_880_512,
        sha256: "d73e0058b7a8086bbd57f3d10b8bcd4ff95363f67e06e2762b5e814fe9c9410e",
    },
    Pin {
        file: RECOGNISER_FILE,
        source: "PaddlePaddle/PP-OCRv6_small_rec_onnx/resolve/b8f84f0b80c529de40b4fbb3544b84fa7233a513/inference.onnx",
        bytes: 21_159_378,
        sha256: "5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634",
    },
];

#[derive(Debug, thiserror::Error)]
pub enum FetchError {
    #[error(
        "cannot download {url}: {problem}. For a bench without a network, fetch on another machine and copy the folder"
    )]
    Download { url: String, problem: String },
    #[error("{0} does not have its pinned size and checksum, and was not stored")]
    Mismatch(String),
    #[error(transparent)]
    File(#[from] FileError),
}

impl Pin<'_> {
    fn fits(&self, bytes: &[u8]) -> bool {
        hex::encode(Sha256::digest(bytes)) == self.sha256
    }

    pub fn is_in(&self, folder: &Path) -> bool {
        files::read(&folder.join(self.file), self.bytes).is_ok_and(|bytes| self.fits(&bytes))
    }

    /// `source` is a hub's address, or a folder that an earlier fetch filled.
    pub fn fetch(&self, source: &str, folder: &Path, progress: impl FnMut(u64)) -> Result<(), FetchError> {
        let (origin, bytes) = if source.starts_with("http://") || source.starts_with("https://") {
            let url = format!("{}/{}", source.trim_end_matches('/'), self.source);
            let bytes = self
                .download(&url, progress)
                .map_err(|error| FetchError::Download { url: url.clone(), problem: root_cause(&*error) })?;
            (url, bytes)
        } else {
            let path = Path::new(source).join(self.file);
            (path.display().to_string(), files::read(&path, 2 * self.bytes)?)
        };
        if !self.fits(&bytes) {
            return Err(FetchError::Mismatch(origin));
        }
        Ok(files::write(&folder.join(self.file), &bytes)?)
    }

    fn download(&self, url: &str, mut progress: impl FnMut(u64)) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        crate::util::http::runtime()?.block_on(async {
            let client = crate::util::http::client()
                .connect_timeout(Duration::from_secs(10))
                .read_timeout(Duration::from_secs(30))
                .timeout(Duration::from_secs(3600))
                .build()?;
            let mut response = client.get(url).send().await?.error_for_status().map_err(reqwest::Error::without_url)?;
            let mut bytes = Vec::new();
            while bytes.len() as u64 <= self.bytes
                && let Some(chunk) = response.chunk().await?
            {
                bytes.extend_from_slice(&chunk);
                progress(bytes.len() as u64);
            }
            Ok(bytes)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;

    use super::*;

    const PIN: Pin<'static> = Pin {
        file: "a.bin",
        source: "repo/a",
        bytes: 3,
        sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
    };

    fn serve_once(body: &'static str) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        std::thread::spawn(move || {
            let (mut stream, _) = listener.accept().unwrap();
            let request: Vec<String> =
                BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
            assert_eq!(request[0], "GET /repo/a HTTP/1.1");
            write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        });
        format!("http://{address}/")
    }

    #[test]
    fn only_the_pinned_bytes_are_stored() {
        let (folder, copy) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        assert!(matches!(PIN.fetch(&serve_once("abd"), folder.path(), |_| {}), Err(FetchError::Mismatch(_))));
        assert!(!folder.path().join("a.bin").exists());

        let mut reported = 0;
        PIN.fetch(&serve_once("abc"), folder.path(), |bytes| reported = bytes).unwrap();
        assert_eq!(reported, 3);
        PIN.fetch(folder.path().to_str().unwrap(), copy.path(), |_| {}).unwrap();
        assert!(PIN.is_in(copy.path()));
    }
}
