//! libpq's TLS settings, as a configuration of rustls.

mod files;
mod refusal;
mod verifier;

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use rustls::crypto::CryptoProvider;
use rustls::sign::SingleCertAndKey;
use rustls::version::{TLS12, TLS13};
use rustls::{ClientConfig, RootCertStore, SupportedProtocolVersion};
use tokio_postgres::config::SslNegotiation;

pub use self::refusal::{Refusal, failure};
use self::verifier::{Authorities, Verifier};
use super::settings::{File, Settings};
use super::warn_once;

/// `sslmode`, from the weakest.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum Mode {
    Disable,
    Allow,
    Prefer,
    Require,
    VerifyCa,
    VerifyFull,
}

const MODES: &[(&str, Mode)] = &[
    ("disable", Mode::Disable),
    ("allow", Mode::Allow),
    ("prefer", Mode::Prefer),
    ("require", Mode::Require),
    ("verify-ca", Mode::VerifyCa),
    ("verify-full", Mode::VerifyFull),
];

pub struct Tls {
    pub mode: Mode,
    pub negotiation: SslNegotiation,
    /// With these, the certificate is checked in every mode.
    roots: Option<File>,
    revoked: Option<File>,
    certificate: Option<File>,
    key: Option<File>,
    versions: Vec<&'static SupportedProtocolVersion>,
    sends_name: bool,
}

impl Tls {
    pub fn new(settings: &Settings) -> Result<Self> {
        let is_system = settings.text("sslrootcert") == Some("system");
        let default = if is_system { Mode::VerifyFull } else { Mode::Prefer };
        let mode = settings.choice("sslmode", MODES)?.unwrap_or(default);
        ensure!(
            !is_system || mode == Mode::VerifyFull,
            "{}=system needs {}=verify-full, since anyone can get a certificate that those \
             authorities have signed",
            settings.name("sslrootcert"),
            settings.name("sslmode")
        );
        ensure!(
            mode != Mode::VerifyFull
                || settings.text("host").is_some()
                || settings.text("hostaddr").is_none(),
            "verify-full needs a host beside hostaddr, to check the certificate against"
        );
        let ways = [("postgres", SslNegotiation::Postgres), ("direct", SslNegotiation::Direct)];
        let negotiation = settings.choice("sslnegotiation", &ways)?.unwrap_or_default();
        ensure!(
            negotiation == SslNegotiation::Postgres || mode >= Mode::Require,
            "{}=direct needs sslmode=require or stronger",
            settings.name("sslnegotiation")
        );

        let folder = if cfg!(windows) { "" } else { ".postgresql/" };
        let file = |key, default| settings.file(key, &format!("{folder}{default}"));
        let offers = settings.choice("sslcertmode", &[("allow", true), ("disable", false)])?;
        Ok(Self {
            mode,
            negotiation,
            roots: file("sslrootcert", "root.crt").filter(|_| !is_system),
            revoked: file("sslcrl", "root.crl"),
            certificate: file("sslcert", "postgresql.crt").filter(|_| offers != Some(false)),
            key: file("sslkey", "postgresql.key"),
            versions: versions(settings)?,
            sends_name: settings.choice("sslsni", &[("1", true), ("0", false)])?.unwrap_or(true),
        })
    }

    /// Errors are turned into plain text. Otherwise a missing file's I/O error would be mistaken
    /// for a server that is down.
    pub fn config(&self) -> Result<ClientConfig> {
        self.build().map_err(|cause| anyhow::anyhow!("{cause:#}"))
    }

    fn build(&self) -> Result<ClientConfig> {
        let provider = provider();
        let verifier = Verifier {
            mode: self.mode,
            authorities: self.authorities()?,
            algorithms: provider.signature_verification_algorithms,
        };
        let builder = ClientConfig::builder_with_provider(provider.clone())
            .with_protocol_versions(&self.versions)?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match (&self.certificate, &self.key) {
            (None, _) => builder.with_no_client_auth(),
            (Some(certificate), None) => bail!("{certificate} needs its key in sslkey"),
            (Some(certificate), Some(key)) => {
                let identity = files::identity(certificate, key, &provider)?;
                builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(identity)))
            }
        };
        config.enable_sni = self.sends_name;
        if self.negotiation == SslNegotiation::Direct {
            config.alpn_protocols.push(b"postgresql".into());
        }
        Ok(config)
    }

    fn authorities(&self) -> Result<Option<Authorities>> {
        let mut authorities = match &self.roots {
            Some(file) if self.mode < Mode::Require && !file.path.exists() => {
                warn_once!("there is no {file}, so the database's certificate is not checked");
                return Ok(None);
            }
            Some(file) => files::authorities(file)?,
            None if self.mode == Mode::VerifyCa => bail!(
                "sslmode=verify-ca needs a root file in sslrootcert, since anyone can get a \
                 certificate from a public authority; for one of those, use sslrootcert=system"
            ),
            None if self.mode == Mode::VerifyFull => files::system_authorities(),
            None => return Ok(None),
        };
        if let Some(file) = &self.revoked {
            authorities.revoked = files::revocation_lists(file)?;
        }
        Ok(Some(authorities))
    }
}

/// The driver wants a configuration even for a connection without TLS. This one trusts nobody.
pub fn unused() -> Result<ClientConfig> {
    Ok(ClientConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()?
        .with_root_certificates(RootCertStore::empty())
        .with_no_client_auth())
}

fn provider() -> Arc<CryptoProvider> {
    #[allow(deprecated, reason = "the post-quantum provider is a much heavier C build")]
    Arc::new(rustls::crypto::ring::default_provider())
}

fn versions(settings: &Settings) -> Result<Vec<&'static SupportedProtocolVersion>> {
    let (lowest, highest) = ("ssl_min_protocol_version", "ssl_max_protocol_version");
    let minors = [("TLSv1", 0), ("TLSv1.1", 1), ("TLSv1.2", 2), ("TLSv1.3", 3)];
    let range = settings.choice(lowest, &minors)?.unwrap_or(2)
        ..=settings.choice(highest, &minors[2..])?.unwrap_or(3);
    ensure!(!range.is_empty(), "{} is above {}", settings.name(lowest), settings.name(highest));
    let known = [(3, &TLS13), (2, &TLS12)].into_iter();
    Ok(known.filter(|(minor, _)| range.contains(minor)).map(|(_, version)| version).collect())
}
