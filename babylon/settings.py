import os
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext

from babylon.installation import checkpoints, environment
from babylon.server.static_files import fingerprint

# Lets annotations such as ModelAdmin[Campaign] run.
django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout keeps them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_folder().path

SECRET_KEY = environment.secret_key()
DEBUG = False
DEMO = environment.is_set(environment.DEMO)
# A laptop's address is different in every hall.
ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = [
    "characters",
    "resolution",
    "characters.common.admin.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.humanize",
    "django.forms",
    "axes",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "babylon.server.https.cookies.secure_over_https",
    "csp.middleware.CSPMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "babylon.server.first_run.middleware.WaitForFirstRun",
    "babylon.server.middleware.mark_changes_for_backup",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "babylon.server.https.cookies.end_plain_sessions",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "characters.accounts.middleware.sign_out_unpaired_phones",
    "characters.accounts.middleware.AudienceMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
    "babylon.server.middleware.ExplainStorageFailures",
    "babylon.server.middleware.explain_wrong_methods",
    "babylon.server.middleware.reset_between_requests",
]

# A sheet has two fields for each skill, and an award has one for each character.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 6000

ROOT_URLCONF = "babylon.urls"
FORM_RENDERER = "characters.common.forms.FormRenderer"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["characters.common.templatetags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "babylon.installation.status.template_context",
                "babylon.server.https.views.template_context",
                "babylon.server.laptop.own_browser.template_context",
            ],
        },
    },
]

DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": environment.sqlite_name(),
        "OPTIONS": {
            # A deferred transaction that turns into a write fails at once if another is writing.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Without fullfsync, macOS leaves a commit in the drive's cache.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
                + checkpoints.PRAGMAS
            ),
        },
    }
}
if postgres := environment.postgres():
    # The health check drops connections that a restart of the database has cut.
    DATABASES["default"] = postgres | {
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {
            "connect_timeout": 5,
            "pool": {"min_size": 2, "max_size": 10, "timeout": 5, "reconnect_timeout": 5},
            **postgres.get("OPTIONS", {}),
        },
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Two caches, so that rendered fragments can't evict the counts of rate limits.
CACHES = {
    name: {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": name}
    for name in ("default", "template_fragments")
}

LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
# Clubs meet monthly, and nobody should be asked for a password in the middle of a fight.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]

# A whole hall can share one address, so a lock is on the name and the address together.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
# That log would keep the path of each sign-in, and some of those paths are secret links.
AXES_DISABLE_ACCESS_LOG = True
AXES_SENSITIVE_PARAMETERS = ["next"]
AXES_ENABLE_ADMIN = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "hide_secrets": {
            "class": "babylon.server.logs.HideSecretsFormatter",
            "format": "%(asctime)s %(message)s",
        }
    },
    "filters": {"skip_storage_failures": {"()": "babylon.server.logs.SkipStorageFailures"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "hide_secrets",
            "filters": ["skip_storage_failures"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # A refusal or a mistyped link is nothing for the organiser to act on.
        "django": {"level": "ERROR"},
        "axes": {"level": "ERROR"},
        "psycopg": {"level": "ERROR"},
        "uvicorn": {"level": "ERROR"},
    },
}

LANGUAGE_CODE = "en-gb"
LOCALE_DIR = PACKAGE_DIR / "locale"
LOCALE_PATHS = [LOCALE_DIR, LOCALE_DIR / "django_messages"]
# Each in its own words, so that someone who can't read the page can find theirs.
LANGUAGES = [("en-gb", "English"), ("de", "Deutsch"), ("es", "Español"), ("fr", "Français")]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SAMESITE = "Lax"
FORMAT_MODULE_PATH = "babylon.locale.formats"
TIME_ZONE = "UTC"
# The default for campaigns made from the command line. Read now, before Django overwrites TZ.
LOCAL_TIME_ZONE = environment.time_zone()

STATICFILES_DIRS = [ASSETS_DIR / "static"]
# The gzipped copies leave out comments and indentation, which a hall's Wi-Fi need not carry.
SERVESTATIC_MINIFY = True
STATIC_VERSION = fingerprint(ASSETS_DIR / "static")
STATIC_URL = f"/static/{STATIC_VERSION}/"
STATIC_ROOT = environment.data_folder().static / STATIC_VERSION
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"},
}

# The implementations of the interfaces in `characters.play`.
PLAY = {
    "sessions": "resolution.journal.for_set_up.sessions.JournalSessions",
    "live_pages": "resolution.journal.for_set_up.live_pages.StreamedPages",
    "erasure": "resolution.journal.for_set_up.erasure.JournalErasure",
}

# Where phones find this server. Left empty, `characters.common.links` works it out.
PHONE_ADDRESS = environment.public_address()
ON_NETWORK = environment.is_set(environment.ON_NETWORK)
# The one network address that --host named, if it did.
ONLY_ADDRESS = os.environ.get(environment.ONLY_ADDRESS, "")
HTTP_PORT = environment.port(environment.HTTP_PORT)
# The desk's own https. None behind a proxy.
HTTPS_PORT = environment.port(environment.HTTPS_PORT)
PLAYERS_OVER_HTTP = environment.is_set(environment.PLAYERS_OVER_HTTP)

CLIENT_ADDRESS_HEADER = environment.client_address_header() if environment.behind_proxy() else ""
HOSTED = environment.behind_proxy()
if HOSTED:
    MIDDLEWARE = [
        "babylon.server.proxy.middleware.answer_health_checks",
        "babylon.server.proxy.middleware.find_client_address",
        *MIDDLEWARE,
    ]
    ALLOWED_HOSTS = [urlsplit(PHONE_ADDRESS).hostname or "", "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [PHONE_ADDRESS]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PHONE_ADDRESS).netloc
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
