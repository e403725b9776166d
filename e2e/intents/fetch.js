// Builds the real pages from npm, Debian and PyPI packages. All credit for them goes to those projects.
import fs from 'node:fs'
import path from 'node:path'
import { cache } from '../../scripts/setup/files.js'
import { say } from '../../scripts/setup/output.js'
import { npm, run } from '../../scripts/setup/run.js'

export const pagesFolder = path.join(cache, 'intents')

const NPM_PACKAGES = {
  gentelella: 'gentelella@1.4.0',
  govuk: 'govuk-frontend@6.6.0',
  klaro: 'klaro@0.7.22',
  osano: 'cookieconsent@3.1.1',
  backstrap: '@digitallyhappy/backstrap@0.5.1',
  sbadmin: 'startbootstrap-sb-admin@7.0.7',
  agency: 'startbootstrap-agency@7.0.12',
  blog: 'startbootstrap-clean-blog@6.0.9',
  landing: 'startbootstrap-landing-page@6.0.6',
  fomantic: 'fomantic-ui@2.9.4',
  dsfr: '@gouvfr/dsfr@1.15.3',
  orejime: 'orejime@3.2.1',
  tarteaucitron: 'tarteaucitronjs@1.34.0',
  lmc: '@lmc-eu/cookie-consent-manager@2.6.0',
  cookienotice: 'cookie-notice@1.3.9',
  shaack: 'cookie-consent-js@2.1.12',
  sweetalert: 'sweetalert2@11.26.25',
  alertify: 'alertifyjs@1.14.0',
  jqueryui: 'jquery-ui-dist@1.13.3',
  toastr: 'toastr@2.1.4',
  notyf: 'notyf@3.10.0',
  izitoast: 'izitoast@1.4.0',
  tingle: 'tingle.js@0.16.0',
  layui: 'layui@2.13.6',
  steps: 'jquery-steps@1.1.0',
  gridjs: 'gridjs@6.2.0',
  tabulator: 'tabulator-tables@6.5.3',
  datatables: 'simple-datatables@10.3.0',
  cookiebar: 'jquery-cookiebar@1.0.5',
  cookiecraft: 'cookiecraft@1.0.11',
  creative: 'startbootstrap-creative@7.0.7',
}
const DEBIAN_PACKAGES = [
  'developers-reference-de',
  'maint-guide-ru',
  'debian-reference-ja',
  'debian-reference-common',
  'debian-faq-nl',
  'python-django-doc',
  'apache2-doc',

  'python-attr-doc',
  'python-flask-doc',
  'installation-guide-amd64',
]
/** Each has a script that saves its pages. */
const PYTHON_APPS = {
  django: ['django==5.2.7', 'django-allauth==65.23.4', 'djangorestframework==3.16.1'],
  appbuilder: ['flask-appbuilder==5.3.0'],
}

/** Fills a folder once. `fill` is given a function that runs a command there. */
async function ensure(name, fill) {
  const folder = path.join(pagesFolder, name)
  if (fs.existsSync(folder)) return
  say(`Fetching ${name}, once.`)
  const partial = `${folder}.partial`
  fs.rmSync(partial, { recursive: true, force: true })
  fs.mkdirSync(partial, { recursive: true })
  const archives = (ending) => fs.readdirSync(partial).filter((file) => file.endsWith(ending))
  await fill((command) => run(command.join(' '), command, { cwd: partial, quiet: true }), archives)
  fs.renameSync(partial, folder)
}

export async function ensurePages() {
  for (const [name, spec] of Object.entries(NPM_PACKAGES)) {
    await ensure(name, async (runThere, archives) => {
      await runThere(npm(['pack', '--ignore-scripts', spec]))
      await runThere(['tar', 'xzf', archives('.tgz')[0], '--strip-components=1'])
    })
  }
  await ensure('debian', async (runThere, archives) => {
    await runThere(['apt-get', '-qq', 'download', ...DEBIAN_PACKAGES])
    for (const archive of archives('.deb')) await runThere(['dpkg-deb', '-x', archive, '.'])
  })
  for (const [name, packages] of Object.entries(PYTHON_APPS)) {
    await ensure(name, async (runThere) => {
      await runThere(['python3', '-m', 'pip', 'install', '--no-compile', '--target', 'packages', ...packages])
      await runThere(['python3', path.join(import.meta.dirname, `render-${name}.py`)])
    })
  }
}
