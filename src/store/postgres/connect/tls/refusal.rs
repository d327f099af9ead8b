//! Why a handshake failed, in words that a host can act on.

use std::io;
use std::sync::Arc;

use anyhow::anyhow;
use rustls::pki_types::ServerName;
use rustls::{AlertDescription, CertificateError, OtherError};

#[derive(Debug, Clone, thiserror::Error)]
pub enum Refusal {
    /// libpq would refuse the certificate too.
    #[error("the server's certificate {0}")]
    Untrusted(String),
    /// webpki cannot check it, though OpenSSL might.
    #[error("the server's certificate {0}")]
    Unusable(String),
}

impl Refusal {
    pub(super) fn new(cause: &webpki::Error, host: &ServerName, authorities: &str) -> Self {
        use webpki::Error::*;
        let untrusted = |fault: &str| Self::Untrusted(fault.into());
        let unusable = |fault: &str| Self::Unusable(format!("{fault}. {}", recipe(host)));
        match cause {
            UnknownIssuer | InvalidSignatureForPublicKey => {
                untrusted(&format!("is not signed by an authority in {authorities}"))
            }
            CertExpired { .. } | InvalidCertValidity => untrusted("has expired"),
            CertNotValidYet { .. } => untrusted("is not valid yet; check this machine's clock"),
            CertRevoked => untrusted("has been revoked"),
            CrlExpired { .. } => untrusted("cannot be checked: the list in sslcrl has expired"),
            UnknownRevocationStatus | InvalidCrlSignatureForPublicKey => {
                untrusted("cannot be checked: sslcrl needs a list from each authority behind it")
            }
            RequiredEkuNotFoundContext(_) => untrusted("is not meant for a server"),
            CertNotValidForName(names) if names.presented.is_empty() => {
                unusable("has no subjectAltName, and bullpen does not go by the common name")
            }
            CertNotValidForName(names) => untrusted(&format!(
                "is not for {}: its subjectAltName has {}",
                host.to_str(),
                names.presented.join(", ").replace(char::is_control, "?")
            )),
            UnsupportedCertVersion => unusable("is of X.509 version 1, which bullpen cannot check"),
            CaUsedAsEndEntity => {
                unusable("is marked as an authority's (CA:TRUE), which bullpen cannot check")
            }
            UnsupportedSignatureAlgorithmContext(_)
            | UnsupportedSignatureAlgorithmForPublicKeyContext(_) => {
                unusable("is signed in a way that bullpen cannot check, such as SHA-1 or P-521")
            }
            other => unusable(&format!("cannot be checked ({other})")),
        }
    }
}

fn recipe(host: &ServerName) -> String {
    let kind = if matches!(host, ServerName::IpAddress(_)) { "IP" } else { "DNS" };
    format!(
        "Make one that works with `openssl req -x509 -newkey rsa:2048 -nodes -days 365 -subj \
         /CN=postgres -addext subjectAltName={kind}:{} -addext basicConstraints=CA:FALSE -keyout \
         server.key -out server.crt` and name it in sslrootcert, or add `-CA root.crt -CAkey \
         root.key` to have your authority sign it",
        host.to_str()
    )
}

impl From<Refusal> for rustls::Error {
    fn from(refusal: Refusal) -> Self {
        CertificateError::Other(OtherError(Arc::new(refusal))).into()
    }
}

/// The cause of `error`, if TLS is at fault.
pub fn failure(error: &anyhow::Error) -> Option<anyhow::Error> {
    use rustls::Error::{AlertReceived, InvalidCertificate, PeerIncompatible};
    let inside = error.chain().find_map(|cause| cause.downcast_ref::<io::Error>()?.get_ref())?;
    Some(match inside.downcast_ref()? {
        InvalidCertificate(CertificateError::Other(OtherError(cause))) => {
            cause.downcast_ref::<Refusal>()?.clone().into()
        }
        cause @ (AlertReceived(AlertDescription::HandshakeFailure)
        | InvalidCertificate(CertificateError::BadSignature)
        | PeerIncompatible(_)) => anyhow!(
            "TLS failed ({cause}); the server needs TLS 1.2 or later, and a key that is RSA of \
             2048 bits or more, P-256, P-384 or Ed25519"
        ),
        AlertReceived(AlertDescription::ProtocolVersion) => anyhow!(
            "the server has no version of TLS between ssl_min_protocol_version and \
             ssl_max_protocol_version, which are 1.2 and 1.3 at the widest"
        ),
        cause @ AlertReceived(
            AlertDescription::UnknownCA
            | AlertDescription::BadCertificate
            | AlertDescription::CertificateExpired
            | AlertDescription::CertificateRevoked
            | AlertDescription::CertificateRequired,
        ) => anyhow!("the server wants another client certificate in sslcert ({cause})"),
        cause => anyhow!("TLS failed: {cause}"),
    })
}
