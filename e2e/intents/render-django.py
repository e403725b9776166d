"""Saves pages of Django's admin, allauth and REST framework, in several languages, into the current folder."""

import sys
from pathlib import Path

sys.path.insert(0, "packages")

import django
from django.conf import settings

LANGUAGES = ["en", "de", "fr", "es", "it", "pt-br", "nl", "sv", "pl", "ru", "tr", "ja", "zh-hans", "ko"]
CONTRIB = ["admin", "auth", "contenttypes", "sessions", "messages", "staticfiles"]
PUBLIC = {
    "login": "/admin/login/",
    "allauth-login": "/accounts/login/",
    "allauth-signup": "/accounts/signup/",
    "allauth-reset": "/accounts/password/reset/",
    "rest-login": "/api/login/",
}
PRIVATE = {"users": "/admin/auth/user/", "user": "/admin/auth/user/2/change/", "index": "/admin/"}

settings.configure(
    SECRET_KEY="pages",
    ROOT_URLCONF=__name__,
    ALLOWED_HOSTS=["testserver"],
    STATIC_URL="/django/static/",
    STATIC_ROOT="static",
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}},
    INSTALLED_APPS=[f"django.contrib.{name}" for name in CONTRIB] + ["allauth", "allauth.account", "rest_framework"],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.locale.LocaleMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
        "allauth.account.middleware.AccountMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {
                "context_processors": [
                    "django.template.context_processors.request",
                    "django.contrib.auth.context_processors.auth",
                    "django.contrib.messages.context_processors.messages",
                ]
            },
        }
    ],
)
django.setup()

from django.contrib import admin
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("accounts/", include("allauth.urls")),
    path("api/", include("rest_framework.urls")),
]

call_command("migrate", verbosity=0)
call_command("collectstatic", verbosity=0, interactive=False)
visitor, staff = Client(), Client()
staff.force_login(User.objects.create_superuser("admin"))
User.objects.bulk_create(User(username=f"user{n:03}", email=f"user{n:03}@example.com") for n in range(250))
for language in LANGUAGES:
    for client, pages in [(visitor, PUBLIC), (staff, PRIVATE)]:
        for name, address in pages.items():
            response = client.get(address, headers={"accept-language": language})
            Path(f"{name}.{language}.html").write_bytes(response.content)
