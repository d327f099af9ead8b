//! Which of webpki's checks an `sslmode` asks for.

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{
    CertificateDer, ServerName, SubjectPublicKeyInfoDer, TrustAnchor, UnixTime,
};
use rustls::{CertificateError, DigitallySignedStruct, Error, SignatureScheme};
use webpki::{
    CertRevocationList, EndEntityCert, ExpirationPolicy, KeyUsage, RawPublicKeyEntity,
    RevocationOptionsBuilder,
};

use super::{Mode, Refusal};
use crate::store::postgres::connect::warn_once;

#[derive(Debug)]
pub struct Authorities {
    /// Where they came from, for messages.
    pub source: String,
    pub roots: Vec<TrustAnchor<'static>>,
    pub links: Vec<CertificateDer<'static>>,
    pub revoked: Vec<CertRevocationList<'static>>,
}

#[derive(Debug)]
pub struct Verifier {
    pub mode: Mode,
    /// Without them, any certificate is taken.
    pub authorities: Option<Authorities>,
    pub algorithms: WebPkiSupportedAlgorithms,
}

impl Verifier {
    fn check(
        &self,
        authorities: &Authorities,
        certificate: &CertificateDer<'_>,
        sent: &[CertificateDer<'_>],
        host: &ServerName<'_>,
        now: UnixTime,
    ) -> Result<(), webpki::Error> {
        let certificate = EndEntityCert::try_from(certificate)?;
        let links = [sent, &authorities.links].concat();
        let lists: Vec<_> = authorities.revoked.iter().collect();
        let revocation = (RevocationOptionsBuilder::new(&lists).ok())
            .map(|options| options.with_expiration_policy(ExpirationPolicy::Enforce).build());
        let (algorithms, roots, usage) =
            (self.algorithms.all, &authorities.roots, KeyUsage::server_auth());
        certificate.verify_for_usage(algorithms, roots, &links, now, usage, revocation, None)?;
        if self.mode == Mode::VerifyFull {
            certificate.verify_is_valid_for_subject_name(host)?;
        }
        Ok(())
    }
}

/// The one way in which webpki reads a certificate of version 1. It trusts nothing.
pub fn public_key(certificate: &CertificateDer) -> Result<SubjectPublicKeyInfoDer<'static>, Error> {
    let parsed = webpki::anchor_from_trusted_cert(certificate);
    Ok(webpki::spki_for_anchor(&parsed.map_err(|_| CertificateError::BadEncoding)?))
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        sent: &[CertificateDer<'_>],
        host: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if let Some(authorities) = &self.authorities
            && let Err(cause) = self.check(authorities, certificate, sent, host, now)
        {
            match Refusal::new(&cause, host, &authorities.source) {
                // These modes accept a connection with no TLS, so an unchecked one is no worse.
                Refusal::Unusable(why) if self.mode < Mode::Require => {
                    warn_once!("the database's certificate is not checked: {why}");
                }
                refusal => return Err(refusal.into()),
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    /// In every mode the server must hold its certificate's key, or channel binding proves nothing.
    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let key = public_key(certificate)?;
        let key = RawPublicKeyEntity::try_from(&key).map_err(|_| CertificateError::BadEncoding)?;
        (self.algorithms.mapping.iter())
            .filter(|(scheme, _)| *scheme == signed.scheme)
            .flat_map(|(_, algorithms)| *algorithms)
            .find_map(|&algorithm| {
                key.verify_signature(algorithm, message, signed.signature()).ok()
            })
            .map(|()| HandshakeSignatureValid::assertion())
            .ok_or(CertificateError::BadSignature.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let key = public_key(certificate)?;
        verify_tls13_signature_with_raw_key(message, &key, signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
