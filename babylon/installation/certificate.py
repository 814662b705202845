"""The self-signed certificate and its key, kept together in one file of the data folder.

It holds no IP address, so it needn't change when the laptop's does. A new one would warn every phone again.
"""

import logging
from datetime import UTC, datetime, timedelta

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    load_pem_private_key,
)
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from babylon.installation.files import write_atomically
from babylon.installation.folder import DataFolder

logger = logging.getLogger(__name__)

# For programs that must check a name. ".internal" is reserved for private networks.
NAME = "babylon-desk.internal"
# Apple's systems refuse more than 825 days.
LIFETIME = timedelta(days=820)
# A prop's clock may be behind the laptop's.
BACKDATED = timedelta(days=2)
# So that it can't run out during a weekend's game.
RENEWED_EARLY = timedelta(days=7)


def ensure(folder: DataFolder) -> None:
    """Make the certificate, unless the folder has a good one."""
    stored = read(folder)
    if is_usable(stored):
        folder.certificate_file.chmod(0o600)
        return
    if folder.certificate_file.exists():
        logger.warning(
            "The certificate %s, and is replaced. Phones will warn once more, and props need the new one.",
            "has run out" if _parse(stored) else "was damaged",
        )
    _write(folder, generate(datetime.now(UTC)))


def read(folder: DataFolder) -> str:
    """The key and the certificate as PEM, or "" if there is no file."""
    try:
        return folder.certificate_file.read_text("ascii", errors="replace")
    except FileNotFoundError:
        return ""


def for_backup(folder: DataFolder) -> str:
    stored = read(folder)
    return stored if is_usable(stored) else ""


def restore(folder: DataFolder, pem: str) -> None:
    """Use a backup's certificate. If it has none, or one that has run out, the folder keeps its own."""
    if is_usable(pem):
        _write(folder, pem)


def public_pem(folder: DataFolder) -> bytes | None:
    certificate = _parse(read(folder))
    return certificate.public_bytes(Encoding.PEM) if certificate else None


def is_usable(pem: str) -> bool:
    certificate = _parse(pem)
    return certificate is not None and datetime.now(UTC) < certificate.not_valid_after_utc - RENEWED_EARLY


def generate(now: datetime) -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Babylon Desk")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - BACKDATED)
        .not_valid_after(now - BACKDATED + LIFETIME)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(NAME)]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        # Not an authority: a device that trusts it won't accept other certificates that it signs.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(key.public_key()), critical=False)
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return (private + certificate.public_bytes(Encoding.PEM)).decode("ascii")


def _parse(pem: str) -> x509.Certificate | None:
    """None if either part is damaged, or if they don't belong together."""
    try:
        data = pem.encode("ascii")
        key, certificate = load_pem_private_key(data, None), x509.load_pem_x509_certificate(data)
        certificate.verify_directly_issued_by(certificate)
        return certificate if certificate.public_key() == key.public_key() else None
    except (ValueError, TypeError, InvalidSignature, UnsupportedAlgorithm, x509.InvalidVersion):
        return None


def _write(folder: DataFolder, pem: str) -> None:
    with write_atomically(folder.certificate_file) as file:
        file.write(pem.encode("ascii"))
