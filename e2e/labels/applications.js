/**
 * The applications whose catalogs are used. All credit for the strings and their translations goes to these projects
 * and their translators.
 *
 * - `development`: the rules were written with its controls in view.
 * - `held-out`: scored only. Once its misses have been acted on, it is development data.
 */
const sets = {
  development: [
    { name: 'wagtail', licence: 'BSD-3-Clause', pypi: 'wagtail==8.1.1' },
    { name: 'oscar', licence: 'BSD-3-Clause', pypi: 'django-oscar==4.2.1' },
    { name: 'allauth', licence: 'MIT', pypi: 'django-allauth==65.23.4' },
    { name: 'roundcube', licence: 'GPL-3.0-or-later', debian: ['roundcube-core', 'roundcube-plugins'] },
    { name: 'mediawiki', licence: 'GPL-2.0-or-later', debian: ['mediawiki'] },
    { name: 'pretix', licence: 'AGPL-3.0 with additional terms', pypi: 'pretix==2026.10.1' },
    { name: 'ckan', licence: 'AGPL-3.0', pypi: 'ckan==2.12.0' },
    { name: 'indico', licence: 'MIT', pypi: 'indico==3.2.9' },
    { name: 'weblate', licence: 'GPL-3.0-or-later', pypi: 'weblate==5.14.3' },
    { name: 'postorius', licence: 'GPL-3.0-or-later', pypi: 'postorius==1.3.13' },
    { name: 'calibre-web', licence: 'GPL-3.0-or-later', pypi: 'calibreweb==0.6.27' },
    { name: 'freedombox', licence: 'AGPL-3.0-or-later', debian: ['freedombox'] },
    { name: 'ihatemoney', licence: 'BSD-style', pypi: 'ihatemoney==7.2.1' },
    { name: 'helpdesk', licence: 'BSD-3-Clause', pypi: 'django-helpdesk==2.6.1' },
    { name: 'trac', licence: 'BSD-3-Clause', pypi: 'trac==1.6' },
  ],
  'held-out': [
    { name: 'django-cms', licence: 'BSD-3-Clause', pypi: 'django-cms==5.1.3' },
    { name: 'wiki', licence: 'GPL-3.0', pypi: 'wiki==0.13.0' },
    { name: 'django-machina', licence: 'BSD-3-Clause', pypi: 'django-machina==1.3.1' },
    { name: 'kiwitcms', licence: 'GPL-2.0-only', pypi: 'kiwitcms==12.4' },
    { name: 'hyperkitty', licence: 'GPL-3.0-or-later', pypi: 'hyperkitty==1.3.12' },
    { name: 'flask-appbuilder', licence: 'BSD-3-Clause', pypi: 'flask-appbuilder==5.3.1' },
    { name: 'mezzanine', licence: 'BSD-2-Clause', pypi: 'mezzanine==6.1.1' },
    { name: 'flaskbb', licence: 'BSD-3-Clause', pypi: 'flaskbb==2.2.0' },
    { name: 'pretalx', licence: 'AGPL-3.0-only', pypi: 'pretalx==2026.2.1' },
  ],
}

export const APPLICATIONS = Object.entries(sets).flatMap(([set, list]) => list.map((each) => ({ ...each, set })))
