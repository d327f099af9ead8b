//! Certificates, keys and revocation lists, from PEM files.

use std::sync::LazyLock;
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, ensure};
use rustls::RootCertStore;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, CertificateRevocationListDer, PrivateKeyDer};
use rustls::sign::CertifiedKey;
use webpki::{CertRevocationList, OwnedCertRevocationList};
use x509_cert::Certificate;
use x509_cert::der::Decode;

use super::verifier::{Authorities, public_key};
use crate::store::postgres::connect::settings::File;

/// As for libpq, a chain must end in a root that is in date; the file's other certificates are
/// only links on the way.
pub fn authorities(file: &File) -> Result<Authorities> {
    let (roots, links): (Vec<_>, _) = all_in(file, "certificate")?.into_iter().partition(is_root);
    let mut store = RootCertStore::empty();
    store.add_parsable_certificates(roots);
    ensure!(
        !store.is_empty(),
        "{file} holds no root certificate that is in date; add the self-signed one of the \
         authority behind the server's"
    );
    Ok(Authorities { source: file.to_string(), roots: store.roots, links, revoked: Vec::new() })
}

fn is_root(certificate: &CertificateDer) -> bool {
    // This parser is stricter than webpki, which is left to judge what it cannot read.
    Certificate::from_der(certificate).map_or(
        true,
        |Certificate { tbs_certificate: it, .. }| {
            let dates =
                it.validity.not_before.to_system_time()..=it.validity.not_after.to_system_time();
            it.subject == it.issuer && dates.contains(&SystemTime::now())
        },
    )
}

pub fn system_authorities() -> Authorities {
    static STORE: LazyLock<RootCertStore> = LazyLock::new(|| {
        let mut store = RootCertStore::empty();
        store.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        store
    });
    let source = "the system's store; name its authority in sslrootcert".into();
    Authorities { source, roots: STORE.roots.clone(), links: Vec::new(), revoked: Vec::new() }
}

pub fn revocation_lists(file: &File) -> Result<Vec<CertRevocationList<'static>>> {
    let parse = |list: CertificateRevocationListDer| {
        OwnedCertRevocationList::from_der(&list).map(Into::into).map_err(|cause| {
            anyhow!(
                "cannot use {file} ({cause}); a list must be of version 2, which `openssl ca` \
                 makes once `crlnumber` is set"
            )
        })
    };
    all_in(file, "revocation list")?.into_iter().map(parse).collect()
}

/// rustls's own check that the two belong together would refuse a certificate of version 1.
pub fn identity(certificate: &File, key: &File, provider: &CryptoProvider) -> Result<CertifiedKey> {
    let chain: Vec<CertificateDer> = all_in(certificate, "certificate")?;
    let secret = PrivateKeyDer::from_pem_slice(key.read_private()?.as_bytes()).ok();
    let secret = secret.with_context(|| {
        format!(
            "{key} holds no unencrypted PEM key; `openssl pkey -in OLD -out NEW` makes one from \
             a key that is encrypted or in DER"
        )
    })?;
    let signer = provider.key_provider.load_private_key(secret).ok().with_context(|| {
        format!("{key} must be RSA of 2048 to 4096 bits, P-256, P-384 or Ed25519")
    })?;
    let certified = public_key(&chain[0]).with_context(|| format!("cannot read {certificate}"))?;
    ensure!(signer.public_key() == Some(certified), "{key} is not the key of {certificate}");
    Ok(CertifiedKey::new(chain, signer))
}

fn all_in<T: PemObject>(file: &File, kind: &str) -> Result<Vec<T>> {
    let found: Result<Vec<T>, _> = T::pem_slice_iter(file.read()?.as_bytes()).collect();
    let found = found.with_context(|| format!("{file} is damaged"))?;
    ensure!(!found.is_empty(), "{file} holds no {kind} in PEM form");
    Ok(found)
}
