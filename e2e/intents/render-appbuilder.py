"""Saves pages of Flask-AppBuilder, in several languages, into the current folder."""

import shutil
import sys
from pathlib import Path

sys.path.insert(0, "packages")

from flask import Flask
from flask_appbuilder import AppBuilder
from flask_sqlalchemy import SQLAlchemy

LANGUAGES = ["en", "de", "fr", "es", "it", "pt_BR", "nl", "pl", "ru", "tr", "ja_JP", "zh", "ko"]
PUBLIC = {"home": "/", "login": "/login/"}
PRIVATE = {"list": "/permissionviews/list/", "add": "/users/add", "show": "/users/show/1"}

app = Flask(__name__)
app.config.update(
    SECRET_KEY="pages",
    SQLALCHEMY_DATABASE_URI="sqlite://",
    WTF_CSRF_ENABLED=False,
    FAB_ADD_SECURITY_PERMISSION_VIEWS_VIEW=True,
    LANGUAGES={language: {"flag": "gb", "name": language} for language in LANGUAGES},
)
database = SQLAlchemy(app)
with app.app_context():
    builder = AppBuilder(app, database.session)
    builder.sm.add_user("admin", "Test", "User", "admin@example.com", builder.sm.find_role("Admin"), "pages")

shutil.copytree("packages/flask_appbuilder/static/appbuilder", "static")
visitor, staff = app.test_client(), app.test_client()
staff.post("/login/", data={"username": "admin", "password": "pages"})
for language in LANGUAGES:
    for client, pages in [(visitor, PUBLIC), (staff, PRIVATE)]:
        client.get(f"/lang/{language}")
        for name, address in pages.items():
            Path(f"{name}.{language}.html").write_bytes(client.get(address).data.replace(b"/static/appbuilder/", b"/appbuilder/static/"))
