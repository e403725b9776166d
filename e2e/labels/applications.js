/**
 * The applications whose catalogs are scored. All credit for the strings and their translations goes to these
 * projects and their translators. `set` is `held-out` only while no rule has been written with that application in
 * sight: once its misses have been read and acted on, it is development data.
 */
export const APPLICATIONS = [
  { name: 'wagtail', set: 'development', licence: 'BSD-3-Clause', pypi: 'wagtail==8.1.1' },
  { name: 'oscar', set: 'development', licence: 'BSD-3-Clause', pypi: 'django-oscar==4.2.1' },
  { name: 'allauth', set: 'development', licence: 'MIT', pypi: 'django-allauth==65.23.4' },
  {
    name: 'roundcube',
    set: 'development',
    licence: 'GPL-3.0-or-later',
    debian: ['roundcube-core', 'roundcube-plugins'],
  },
  { name: 'mediawiki', set: 'development', licence: 'GPL-2.0-or-later', debian: ['mediawiki'] },
  { name: 'pretix', set: 'development', licence: 'AGPL-3.0 with additional terms', pypi: 'pretix==2026.10.1' },
  { name: 'ckan', set: 'development', licence: 'AGPL-3.0', pypi: 'ckan==2.12.0' },
  { name: 'indico', set: 'held-out', licence: 'MIT', pypi: 'indico==3.2.9' },
  { name: 'weblate', set: 'held-out', licence: 'GPL-3.0-or-later', pypi: 'weblate==5.14.3' },
  { name: 'postorius', set: 'held-out', licence: 'GPL-3.0-or-later', pypi: 'postorius==1.3.13' },
]
